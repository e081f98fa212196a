package dev.cartwheel.jt808.fleet.registry;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.jt808.protocol.frame.TerminalNumber;
import dev.cartwheel.store.Batches;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The terminals as operators see and change them. Numbers may have leading zeros. */
@Component
public final class Terminals implements AutoCloseable {
    private static final int BATCH = 500;

    private final TerminalMapper mapper;
    private final Roster roster;
    private final TransactionTemplate transactions;
    private final Batches batches;
    private final GroupCommit<Provision, Provisioned> provisions;

    public record Provisioned(Terminal terminal, boolean created) {}

    Terminals(
            TerminalMapper mapper,
            Roster roster,
            TransactionTemplate transactions,
            Batches batches) {
        this.mapper = mapper;
        this.roster = roster;
        this.transactions = transactions;
        this.batches = batches;
        this.provisions =
                new GroupCommit<>(
                        "terminal-writer",
                        new GroupCommit.Limits(4096, BATCH, Duration.ofSeconds(8)),
                        this::provision);
    }

    /** A number as it is stored, or a 404 for what is no number. */
    public static String numberOf(String text) {
        return parse(text).orElseThrow(() -> Problem.notFound("terminal"));
    }

    /** A number as it is stored, from a field of a request. */
    public static String check(Violations violations, String field, String text) {
        Optional<String> stored = parse(text);
        if (stored.isEmpty()) {
            violations.add(field, TerminalRequest.NUMBER_RULE);
        }
        return stored.orElse("");
    }

    public Provisioned put(String number, TerminalRequest request) {
        var violations = new Violations();
        Provision provision = request.check(number, violations);
        violations.refuseIfAny();
        return provisions.commit(provision);
    }

    /** Stores all or none. Rows are locked in order of number, as by every other writer. */
    public void putAll(List<Provision> all) {
        transactions.executeWithoutResult(_ ->
                all.stream()
                        .sorted(Comparator.comparing(Provision::number))
                        .gather(Gatherers.windowFixed(BATCH))
                        .forEach(this::provision));
    }

    public Terminal require(String number) {
        return inService(mapper.find(List.of(numberOf(number))));
    }

    /** The stored number of a terminal that has a history, even if it is retired. */
    public String requireKnown(String number) {
        return mapper.find(List.of(numberOf(number))).stream()
                .findFirst()
                .orElseThrow(() -> Problem.notFound("terminal"))
                .number;
    }

    public Page<Terminal> list(@Nullable Boolean online, PageRequest page) {
        String after = requireNonNullElse(page.after(), "");
        if (page.after() != null && parse(after).isEmpty()) {
            throw PageRequest.badCursor();
        }
        return page.page(mapper.after(after, online, page.fetchSize()), Terminal::number);
    }

    public Map<String, Calibration> calibrations(Collection<String> numbers) {
        return mapper.calibrations(numbers).stream()
                .collect(
                        Collectors.toMap(
                                TerminalMapper.Calibrated::number,
                                TerminalMapper.Calibrated::calibration));
    }

    public void retire(String number) {
        change(number, Terminal::retire);
    }

    public void unbind(String number) {
        change(number, Terminal::unbind);
    }

    @Override
    public void close() {
        provisions.close();
    }

    private void change(String number, Consumer<Terminal> change) {
        roster.change(
                List.of(numberOf(number)),
                rows -> {
                    change.accept(inService(rows.values()));
                    return rows;
                });
    }

    private List<Provisioned> provision(List<Provision> batch) {
        List<String> numbers = batch.stream().map(Provision::number).sorted().toList();
        transactions.executeWithoutResult(
                _ -> batches.run(TerminalMapper.class, numbers, TerminalMapper::createIfAbsent));
        return roster.change(
                numbers,
                rows -> {
                    List<Provisioned> results = new ArrayList<>();
                    for (Provision provision : batch) {
                        Terminal terminal = requireNonNull(rows.get(provision.number()));
                        results.add(new Provisioned(terminal, terminal.retired));
                        terminal.provision(provision);
                    }
                    return results;
                });
    }

    private static Terminal inService(Collection<Terminal> found) {
        return found.stream()
                .filter(terminal -> !terminal.retired)
                .findFirst()
                .orElseThrow(() -> Problem.notFound("terminal"));
    }

    static Optional<String> parse(String text) {
        try {
            return Optional.of(TerminalNumber.parse(text).toString());
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
