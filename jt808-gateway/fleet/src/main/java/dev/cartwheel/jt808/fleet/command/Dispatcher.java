package dev.cartwheel.jt808.fleet.command;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.fleet.registry.Sessions;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.MessageType;
import dev.cartwheel.jt808.server.Downlink;
import dev.cartwheel.jt808.server.Outcome;
import dev.cartwheel.store.Batches;
import dev.cartwheel.store.IdList;
import dev.cartwheel.store.Loop;
import dev.cartwheel.store.Loops;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Sends the open commands of the terminals that this instance holds, and stores how they end.
 *
 * <p>Whatever is open in MySQL and not in flight here is due, so a command whose connection or
 * instance died is sent again by whoever holds the terminal next.
 */
@Component
@Profile(Roles.SERVER)
final class Dispatcher {
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final int BATCH = 500;
    private static final int MOST_CONSIDERED = 50_000;
    private static final int IN_FLIGHT_A_TERMINAL = 8;
    private static final long IN_FLIGHT_BYTES = 32 << 20;
    private static final int OVERHEAD_BYTES = 1024;

    /** A command that makes its terminal restart before answering must not do so for ever. */
    private static final int MAX_DELIVERIES = 3;

    /** Time for an outcome to be stored before the command is given up. */
    private static final Duration SLACK = Duration.ofSeconds(10);

    private final CommandMapper mapper;
    private final Commands commands;
    private final Sessions sessions;
    private final Protocol protocol;
    private final TransactionTemplate transactions;
    private final Batches batches;
    private final Clock clock;
    private final Loop loop;

    /** A command stays here until its outcome is stored. */
    private final Map<Long, CommandMapper.Due> inFlight = new HashMap<>();

    private final Map<Long, Outcome> outcomes = new ConcurrentHashMap<>();

    Dispatcher(
            CommandMapper mapper,
            Commands commands,
            Sessions sessions,
            Protocol protocol,
            TransactionTemplate transactions,
            Batches batches,
            Clock clock,
            Loops loops) {
        this.mapper = mapper;
        this.commands = commands;
        this.sessions = sessions;
        this.protocol = protocol;
        this.transactions = transactions;
        this.batches = batches;
        this.clock = clock;
        this.loop = loops.add("command-dispatcher", this::step);
        commands.whenQueued(loop::wake);
        sessions.whenOneOpens(loop::wake);
    }

    private Duration step() {
        storeOutcomes();
        long started = System.nanoTime();
        Map<Long, CommandMapper.Due> chosen =
                choose(mapper.due(sessions.instance(), clock.instant(), MOST_CONSIDERED));
        long lookedNanos = System.nanoTime() - started;
        if (!chosen.isEmpty()) {
            claim(chosen.keySet())
                    .forEach(command -> send(command, requireNonNull(chosen.get(command.id()))));
        }
        // Wake-ups come with every connection and command, so looking is held to a fifth of the
        // time.
        LockSupport.parkNanos(Math.min(4 * lookedNanos, POLL.toNanos()));
        return chosen.size() == BATCH ? Duration.ZERO : POLL;
    }

    private Map<Long, CommandMapper.Due> choose(List<CommandMapper.Due> due) {
        Map<String, List<Integer>> outstanding = new HashMap<>();
        long bytes = 0;
        for (CommandMapper.Due sent : inFlight.values()) {
            outstanding
                    .computeIfAbsent(sent.terminal(), _ -> new ArrayList<>())
                    .add(sent.messageId());
            bytes += sent.size() + OVERHEAD_BYTES;
        }
        Map<Long, CommandMapper.Due> chosen = new HashMap<>();
        for (CommandMapper.Due next : due) {
            if (chosen.size() == BATCH || bytes >= IN_FLIGHT_BYTES) {
                break;
            }
            List<Integer> messageIds =
                    outstanding.computeIfAbsent(next.terminal(), _ -> new ArrayList<>());
            boolean ambiguous =
                    messageIds.contains(next.messageId())
                            && Downlink.isMatchedByType(protocol, next.messageId());
            if (!inFlight.containsKey(next.id())
                    && !ambiguous
                    && messageIds.size() < IN_FLIGHT_A_TERMINAL
                    && sessions.lineOf(next.sessionId()).isPresent()) {
                chosen.put(next.id(), next);
                messageIds.add(next.messageId());
                bytes += next.size() + OVERHEAD_BYTES;
            }
        }
        return chosen;
    }

    private List<Command> claim(Set<Long> ids) {
        return requireNonNull(
                transactions.execute(_ -> {
                    Instant now = clock.instant();
                    List<Command> open = mapper.lockOpen(new IdList(ids));
                    batches.run(
                            CommandMapper.class,
                            open,
                            (rows, command) ->
                                    rows.markSent(
                                            command.id(),
                                            now,
                                            now.plus(
                                                            Downlink.patience(
                                                                    command.order().timeout(),
                                                                    command.resends()))
                                                    .plus(SLACK)));
                    return open;
                }));
    }

    private void send(Command command, CommandMapper.Due due) {
        inFlight.put(command.id(), due);
        Consumer<Outcome> report =
                outcome -> {
                    boolean spent =
                            outcome instanceof Outcome.Interrupted
                                    && command.deliveries() + 1 >= MAX_DELIVERIES;
                    outcomes.put(command.id(), spent ? new Outcome.TimedOut() : outcome);
                    loop.wake();
                };
        Command.Order order = command.order();
        try {
            var downlink = new Downlink(order.message(protocol), order.timeout(), order.resends());
            sessions.lineOf(due.sessionId())
                    .ifPresentOrElse(
                            line -> line.send(downlink, report),
                            () -> report.accept(new Outcome.Interrupted()));
        } catch (FieldException e) {
            report.accept(new Outcome.Failed(null, e.getMessage()));
        }
    }

    private void storeOutcomes() {
        Map<Long, Outcome> known = Map.copyOf(outcomes);
        Instant now = clock.instant();
        List<CommandMapper.Ending> endings = new ArrayList<>();
        known.forEach((id, outcome) -> {
            switch (outcome) {
                case Outcome.Succeeded done ->
                        endings.add(
                                new CommandMapper.Ending(
                                        id,
                                        Command.State.SUCCEEDED,
                                        null,
                                        json(done.reply()),
                                        now));
                case Outcome.Failed failed ->
                        endings.add(
                                new CommandMapper.Ending(
                                        id,
                                        Command.State.FAILED,
                                        failed.reason(),
                                        json(failed.reply()),
                                        now));
                case Outcome.TimedOut _ ->
                        endings.add(
                                new CommandMapper.Ending(
                                        id, Command.State.TIMED_OUT, "no-reply", null, now));
                case Outcome.Interrupted _ -> {}
            }
        });
        commands.end(endings);
        known.keySet().forEach(outcomes::remove);
        known.keySet().forEach(inFlight::remove);
    }

    private @Nullable String json(@Nullable Message reply) {
        return reply == null
                ? null
                : JsonNodeFactory.instance
                        .objectNode()
                        .put("messageId", MessageType.formatId(reply.messageId()))
                        .set("body", protocol.toJson(reply))
                        .toString();
    }
}
