package dev.cartwheel.bench.ids;

import dev.cartwheel.bench.harness.Contender;
import dev.cartwheel.bench.harness.Stopwatch;
import dev.cartwheel.servers.Failure;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A source of ids in this process. */
abstract class Generator implements Contender {
    private static final int AUDITED = 1_000_000;

    private final LongSupplier ids;

    Generator(LongSupplier ids) {
        this.ids = ids;
    }

    static Stopwatch stopwatch() {
        return new Stopwatch(Map.of("generator", ProcessHandle.current()));
    }

    final void fill(long[] drawn) {
        for (int i = 0; i < drawn.length; i++) drawn[i] = ids.getAsLong();
    }

    /** Draws without pause, and returns how many. */
    final long drawFor(Duration length) {
        long[] drawn = new long[4096];
        long count = 0;
        for (long start = System.nanoTime();
                System.nanoTime() - start < length.toNanos();
                count += drawn.length) {
            fill(drawn);
        }
        return count;
    }

    @Override
    public final Duration compilation() {
        return Duration.ofMillis(
                ManagementFactory.getCompilationMXBean().getTotalCompilationTime());
    }

    @Override
    public final void audit() {
        long distinct =
                Stream.of(new long[AUDITED], new long[AUDITED])
                        .parallel()
                        .flatMapToLong(drawn -> {
                            fill(drawn);
                            return LongStream.of(drawn);
                        })
                        .distinct()
                        .count();
        if (distinct != 2L * AUDITED)
            throw new Failure((2L * AUDITED - distinct) + " ids were repeats");
    }
}
