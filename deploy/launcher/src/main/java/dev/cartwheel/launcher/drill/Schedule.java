package dev.cartwheel.launcher.drill;

import dev.cartwheel.servers.Daemon;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * The rounds that a seed gives. Each has a main fault and, while that lasts, a few short ones on
 * other processes. Faults are dealt like cards, so none comes twice before all have come once.
 */
public final class Schedule {
    private static final int SIDE_FAULTS = 4;
    private static final Duration SHORTEST = Duration.ofSeconds(2);
    private static final Duration LONGEST_SIDE_FAULT = Duration.ofSeconds(4);

    record Blow(Fault fault, Duration delay, Duration length) {}

    record Round(Blow main, List<Blow> side) {}

    private final long seed;
    private final Random random;
    private final Deck main;
    private final Deck side;
    private final Duration longest;

    /**
     * @param longest how long a main fault may last
     */
    public Schedule(long seed, List<Fault> main, List<Fault> side, Duration longest) {
        this.seed = seed;
        this.random = new Random(seed);
        this.main = new Deck(main);
        this.side = new Deck(side);
        this.longest = longest;
    }

    long seed() {
        return seed;
    }

    Round next() {
        Set<String> busy = new HashSet<>();
        Fault leading = main.deal(busy).orElseThrow();
        if (leading.nature() == Fault.Nature.MOMENT) {
            return new Round(new Blow(leading, Duration.ZERO, Duration.ZERO), List.of());
        }
        var first = new Blow(leading, Duration.ZERO, between(SHORTEST, longest));
        List<Blow> others = new ArrayList<>();
        for (int i = 0; i < SIDE_FAULTS; i++) {
            side.deal(busy)
                    .ifPresent(fault ->
                            others.add(
                                    new Blow(
                                            fault,
                                            between(Duration.ZERO, first.length().dividedBy(2)),
                                            between(SHORTEST, LONGEST_SIDE_FAULT))));
        }
        return new Round(first, others);
    }

    private Duration between(Duration least, Duration most) {
        return Duration.ofMillis(random.nextLong(least.toMillis(), most.toMillis() + 1));
    }

    private final class Deck {
        private final List<Fault> all;
        private final List<Fault> left = new ArrayList<>();

        Deck(List<Fault> all) {
            this.all = all;
        }

        /** The next fault whose targets are not busy, which they then are. */
        Optional<Fault> deal(Set<String> busy) {
            if (left.isEmpty()) {
                left.addAll(all);
                Collections.shuffle(left, random);
            }
            for (int i = 0; i < left.size(); i++) {
                List<String> names = left.get(i).targets().stream().map(Daemon::name).toList();
                if (Collections.disjoint(names, busy)) {
                    busy.addAll(names);
                    return Optional.of(left.remove(i));
                }
            }
            return Optional.empty();
        }
    }
}
