package dev.cartwheel.bench.ids;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Contender.Run;
import dev.cartwheel.bench.harness.Stopwatch;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.id.MySqlWorkerStore;
import dev.cartwheel.id.Snowflake;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import me.ahoo.cosid.snowflake.ClockSyncSnowflakeId;
import me.ahoo.cosid.snowflake.MillisecondSnowflakeId;

/** Snowflake ids in a burst after idling, and without pause. */
public final class SnowflakeBenchmark implements Benchmark {
    private static final int BURST = 100_000;
    private static final Duration IDLE = Duration.ofMillis(200);

    @Override
    public String name() {
        return "ids";
    }

    @Override
    public Comparison prepare(Workbench workbench) {
        Snowflake ours = Snowflake.start(new MySqlWorkerStore(IdDatabase.start(workbench)), 0);
        workbench.closing(ours::close);
        var peer = new ClockSyncSnowflakeId(new MillisecondSnowflakeId(1));
        return new Comparison(
                "ids/s in a burst",
                Comparison.Better.HIGHER,
                new Bursts(ours::nextId),
                "CosId's MillisecondSnowflakeId",
                new Bursts(peer::generate));
    }

    private static final class Bursts extends Generator {
        Bursts(LongSupplier ids) {
            super(ids);
        }

        /** Half of a run is bursts, and half is without pause. */
        @Override
        public Run run(Duration length) {
            Stopwatch stopwatch = stopwatch();
            long[] drawn = new long[BURST];
            Duration half = length.dividedBy(2);
            long bursts = half.dividedBy(IDLE);
            long nanos = 0;
            for (int i = 0; i < bursts; i++) {
                LockSupport.parkNanos(IDLE.toNanos());
                long start = System.nanoTime();
                fill(drawn);
                nanos += System.nanoTime() - start;
            }
            Stopwatch.Spent spent = stopwatch.stop();
            // Uses up what a burst may borrow from the milliseconds to come.
            drawFor(IDLE);
            return new Run(bursts * BURST * 1e9 / nanos, bursts * BURST, spent)
                    .with("ids/s without pause", drawFor(half) * 1e9 / half.toNanos());
        }
    }
}
