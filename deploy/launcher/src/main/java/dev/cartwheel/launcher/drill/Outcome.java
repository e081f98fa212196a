package dev.cartwheel.launcher.drill;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.cartwheel.launcher.audit.Audit;
import dev.cartwheel.launcher.audit.Audit.Finding;
import dev.cartwheel.launcher.drill.History.Exchange;
import dev.cartwheel.launcher.drill.History.Pay;
import dev.cartwheel.launcher.drill.History.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a drill did and found. Its text is the report. */
public final class Outcome {
    private static final int MAX_SHOWN = 5;
    private static final String ROW = "%-36s %6s %9s %9s%n";

    /**
     * A fault that struck, from and to in the history's time.
     *
     * @param recovery null unless it was its round's main fault
     */
    record Strike(Fault fault, long from, long to, @Nullable Duration recovery) {}

    private final long seed;
    private final Instant began;
    private final List<Strike> strikes;
    private final History history;
    private final List<Finding> findings;

    Outcome(
            long seed,
            Instant began,
            List<Strike> strikes,
            History history,
            List<Finding> findings) {
        this.seed = seed;
        this.began = began;
        this.strikes = strikes;
        this.history = history;
        this.findings = findings;
    }

    public boolean passed() {
        return findings.isEmpty();
    }

    /** Those that struck. */
    public List<Fault> faults() {
        return strikes.stream().map(Strike::fault).toList();
    }

    /** Writes every finding, fault and exchange, one a line. */
    public void write(Path file) throws IOException {
        List<Object> lines = new ArrayList<>();
        lines.add("Seed " + seed + ". Times are milliseconds from " + began);
        lines.addAll(findings);
        lines.addAll(strikes);
        lines.addAll(
                history.exchanges().stream()
                        .sorted(Comparator.comparingLong(Exchange::sentAt))
                        .toList());
        lines.addAll(history.acknowledged());
        Files.write(file, lines.stream().map(Object::toString).toList());
    }

    @Override
    public String toString() {
        var text = new StringBuilder(ROW.formatted("Fault", "times", "recovery", "longest"));
        strikes.stream()
                .collect(groupingBy(it -> it.fault().kind(), TreeMap::new, toList()))
                .forEach((kind, all) -> text.append(row(kind, all)));
        text.append(
                "%n%,d requests, of which %,d had to be repeated: %,d orders, %,d of them won in sales, and %,d payments. %,d terminal reports.%n"
                        .formatted(
                                history.exchanges().size(),
                                history.exchanges().stream()
                                        .filter(it ->
                                                it.answer().retryAfter()
                                                        || it.answer().status() <= 0)
                                        .count(),
                                history.accepted(Place.class).size(),
                                history.accepted(Place.class).stream()
                                        .filter(it -> !it.sale().isEmpty())
                                        .count(),
                                history.accepted(Pay.class).size(),
                                history.acknowledged().size()));
        findings.stream()
                .collect(groupingBy(it -> it.guarantee() + it.statement(), TreeMap::new, toList()))
                .values()
                .forEach(same -> {
                    text.append(Audit.describe(same.stream().limit(MAX_SHOWN).toList()));
                    if (same.size() > MAX_SHOWN)
                        text.append("  and %,d more%n".formatted(same.size() - MAX_SHOWN));
                });
        return text
                + (passed()
                                ? "Drill passed: seed %d, %d faults survived"
                                : "Drill FAILED: seed %d, %d faults")
                        .formatted(seed, strikes.size());
    }

    private static String row(String kind, List<Strike> all) {
        List<String> times =
                all.stream()
                        .map(Strike::recovery)
                        .filter(Objects::nonNull)
                        .sorted()
                        .map(time -> String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1e3))
                        .toList();
        return times.isEmpty()
                ? ROW.formatted(kind, all.size(), "", "")
                : ROW.formatted(
                        kind, all.size(), times.get((times.size() - 1) / 2), times.getLast());
    }
}
