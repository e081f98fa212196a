package dev.cartwheel.jt808.fleet.registry;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.id.Snowflake;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.session.RegisterLayout;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Register;
import dev.cartwheel.jt808.protocol.session.SessionMessage.RegisterReply;
import dev.cartwheel.jt808.server.Line;
import dev.cartwheel.jt808.server.Registry;
import dev.cartwheel.jt808.server.ServerSettings;
import dev.cartwheel.store.Batches;
import dev.cartwheel.store.GroupCommit;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

/** Admits terminals in group commits, so that a whole fleet reconnecting costs few transactions. */
@Component
@Profile(Roles.SERVER)
final class Gatekeeper implements Registry, AutoCloseable {
    /** Less than the time that a connection has to authenticate. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final int BATCH = 500;
    private static final int KEPT_REFUSALS = 10_000;

    /** 80 bits, in letters and digits that nobody misreads. */
    private static final String CODE_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

    private static final int CODE_LENGTH = 16;

    private final SecureRandom random = new SecureRandom();
    private final Roster roster;
    private final Sessions sessions;
    private final AdmissionMapper admissions;
    private final Batches batches;
    private final Snowflake ids;
    private final Clock clock;
    private final GroupCommit<Request, Decision> commits;
    private int refusalsSinceTrim = BATCH;

    /** A rule to apply to the terminal of an origin, if it is provisioned. */
    private record Request(Origin origin, @Nullable String hardware, Rule rule) {
        String number() {
            return origin.address().number().toString();
        }
    }

    private interface Rule {
        Optional<Refusal.Reason> apply(Terminal terminal, boolean adopting);
    }

    /** The terminal as a rule left it, or why it was refused. */
    private sealed interface Decision {}

    private record Granted(@Nullable String code, @Nullable Long session, @Nullable Version edition)
            implements Decision {}

    private record Refused(Refusal.Reason reason) implements Decision {}

    Gatekeeper(
            Roster roster,
            Sessions sessions,
            AdmissionMapper admissions,
            Batches batches,
            Snowflake ids,
            Clock clock,
            ServerSettings settings) {
        this.roster = roster;
        this.sessions = sessions;
        this.admissions = admissions;
        this.batches = batches;
        this.ids = ids;
        this.clock = clock;
        this.commits =
                new GroupCommit<>(
                        "terminal-admissions",
                        new GroupCommit.Limits(settings.maxConnections(), BATCH, PATIENCE),
                        this::decide);
    }

    @Override
    public Registration register(Origin origin, Register request) {
        var claim = Terminal.Hardware.of(request);
        RegisterLayout layout = request.layout();
        Version edition = layout == null ? origin.address().version() : layout.edition();
        String described =
                String.join(" ", claim.manufacturer(), claim.model(), claim.terminalId());
        Decision decision =
                commits.commit(
                        new Request(
                                origin,
                                described,
                                (terminal, _) -> terminal.register(claim, edition, this::newCode)));
        return switch (decision) {
            case Granted granted ->
                    new Registration(RegisterReply.SUCCESS, requireNonNull(granted.code()));
            case Refused(Refusal.Reason reason) ->
                    new Registration(
                            reason == Refusal.Reason.UNKNOWN_TERMINAL
                                    ? RegisterReply.TERMINAL_UNKNOWN
                                    : RegisterReply.TERMINAL_TAKEN,
                            "");
        };
    }

    @Override
    public Optional<Admission> authenticate(Origin origin, Authenticate request, long current) {
        long fresh = ids.nextId();
        Rule rule =
                (terminal, adopting) -> {
                    Optional<Refusal.Reason> refusal =
                            terminal.authenticate(request.authCode(), adopting);
                    if (refusal.isEmpty()) {
                        terminal.connect(
                                terminal.hasSession(current) ? current : fresh,
                                sessions.instance(),
                                origin,
                                clock.instant());
                    }
                    return refusal;
                };
        sessions.expect(fresh);
        Optional<Admission> admission = Optional.empty();
        try {
            if (commits.commit(new Request(origin, null, rule)) instanceof Granted granted) {
                admission =
                        Optional.of(
                                new Admission(
                                        requireNonNull(granted.session()),
                                        requireNonNull(granted.edition())));
            }
            return admission;
        } finally {
            if (admission.filter(admitted -> admitted.session() == fresh).isEmpty()) {
                sessions.abandon(fresh);
            }
        }
    }

    /** The code goes. The hardware stays bound, since only an operator may free a number. */
    @Override
    public void deregister(Origin origin, long session) {
        commits.commit(
                new Request(
                        origin,
                        null,
                        (terminal, _) -> {
                            if (terminal.hasSession(session)) {
                                terminal.authCode = null;
                            }
                            return Optional.empty();
                        }));
    }

    @Override
    public void opened(long session, Line line) {
        sessions.open(session, line);
    }

    @Override
    public void ended(long session) {
        sessions.end(session);
    }

    @Override
    public void close() {
        commits.close();
    }

    private List<Decision> decide(List<Request> requests) {
        return roster.change(
                requests.stream().map(Request::number).toList(),
                terminals -> {
                    Instant now = clock.instant();
                    boolean adopting = admissions.adoptionOpenUntil(now).isPresent();
                    List<Decision> decisions = new ArrayList<>();
                    List<Refusal> refusals = new ArrayList<>();
                    for (Request request : requests) {
                        Decision decision =
                                decide(request, terminals.get(request.number()), adopting);
                        decisions.add(decision);
                        if (decision instanceof Refused(Refusal.Reason reason)) {
                            refusals.add(
                                    new Refusal(
                                            ids.nextId(),
                                            request.number(),
                                            reason,
                                            now,
                                            request.origin().peer(),
                                            request.hardware(),
                                            1));
                        }
                    }
                    record(refusals);
                    return decisions;
                });
    }

    private Decision decide(Request request, @Nullable Terminal terminal, boolean adopting) {
        if (terminal == null || terminal.retired) {
            return new Refused(Refusal.Reason.UNKNOWN_TERMINAL);
        }
        return request.rule()
                .apply(terminal, adopting)
                .<Decision>map(Refused::new)
                .orElseGet(
                        () -> new Granted(terminal.authCode, terminal.sessionId, terminal.edition));
    }

    /** Strangers choose the numbers, so only the newest rows are kept. */
    private void record(List<Refusal> refusals) {
        batches.run(AdmissionMapper.class, refusals, AdmissionMapper::refuse);
        refusalsSinceTrim += refusals.size();
        if (refusalsSinceTrim > BATCH) {
            refusalsSinceTrim = 0;
            admissions.trimRefusals(KEPT_REFUSALS);
        }
    }

    private String newCode() {
        var code = new StringBuilder();
        random.ints(CODE_LENGTH, 0, CODE_ALPHABET.length())
                .forEach(index -> code.append(CODE_ALPHABET.charAt(index)));
        return code.toString();
    }
}
