package dev.cartwheel.bench.ids;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Contender.Run;
import dev.cartwheel.bench.harness.Stopwatch;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.id.CentralIds;
import dev.cartwheel.id.MySqlSegmentStore;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import javax.sql.DataSource;
import me.ahoo.cosid.jdbc.JdbcIdSegmentDistributor;
import me.ahoo.cosid.jdbc.JdbcIdSegmentInitializer;
import me.ahoo.cosid.segment.SegmentChainId;

/** Sequential ids from a counter in MySQL, drawn by two threads. */
public final class SegmentsBenchmark implements Benchmark {
    /** Both sides start from it, and take more at a time as demand grows. */
    private static final int SEGMENT = 1000;

    @Override
    public String name() {
        return "segment-ids";
    }

    @Override
    public Comparison prepare(Workbench workbench) {
        DataSource database = IdDatabase.start(workbench);
        CentralIds ours = CentralIds.sequential(new MySqlSegmentStore(database, "bench"), SEGMENT);
        workbench.closing(ours::close);
        var tables = new JdbcIdSegmentInitializer(database);
        tables.tryInitCosIdTable();
        tables.tryInitIdSegment("bench.ids", 0);
        var peer =
                new SegmentChainId(new JdbcIdSegmentDistributor("bench", "ids", SEGMENT, database));
        workbench.closing(peer::close);
        return new Comparison(
                "ids/s",
                Comparison.Better.HIGHER,
                new TwoThreads(ours::nextId),
                "CosId's SegmentChainId",
                new TwoThreads(peer::generate));
    }

    private static final class TwoThreads extends Generator {
        TwoThreads(LongSupplier ids) {
            super(ids);
        }

        @Override
        public Run run(Duration length) {
            Stopwatch stopwatch = stopwatch();
            var other = CompletableFuture.supplyAsync(() -> drawFor(length));
            return Run.perSecond(drawFor(length) + other.join(), stopwatch.stop());
        }
    }
}
