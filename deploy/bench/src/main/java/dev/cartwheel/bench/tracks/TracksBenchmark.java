package dev.cartwheel.bench.tracks;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Service;

/** Positions stored a second. */
public final class TracksBenchmark implements Benchmark {
    private static final String DEFAULT_DRIVER =
            """
            {"spring.datasource.hikari.data-source-properties":\
            {"rewriteBatchedStatements":false,"useLocalSessionState":false,"cachePrepStmts":false},\
            "spring.kafka.consumer.max-poll-records":1000}\
            """;

    @Override
    public String name() {
        return "tracks";
    }

    @Override
    public Comparison prepare(Workbench workbench) {
        Plan baseline =
                TrackBacklog.PLAN.withEnvironment(
                        Service.JT808_GATEWAY, "SPRING_APPLICATION_JSON", DEFAULT_DRIVER);
        return new Comparison(
                "positions/s",
                Comparison.Better.HIGHER,
                new TrackBacklog(workbench.start("ours", TrackBacklog.PLAN), 0),
                "single-row inserts in JDBC batches of 1,000, default driver settings",
                new TrackBacklog(workbench.start("baseline", baseline), 0));
    }
}
