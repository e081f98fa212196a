package dev.cartwheel.bench.terminals;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Server;
import dev.cartwheel.launcher.stack.Service;

/**
 * The CPU of the {@code server} role for a report that Kafka has stored, beside a server that only
 * acknowledges or, if one is given, any other.
 *
 * @param inFlight unacknowledged reports on each connection
 */
public record TerminalsBenchmark(String name, int inFlight) implements Benchmark {
    private static final int CONNECTIONS = 1000;

    @Override
    public Comparison prepare(Workbench workbench) {
        ReportLoad ourLoad = workbench.closing(new ReportLoad(CONNECTIONS, inFlight));
        ReportLoad theirLoad = workbench.closing(new ReportLoad(CONNECTIONS, inFlight));
        OtherServer baseline =
                OtherServer.given(System.getenv(), theirLoad)
                        .orElseGet(() -> OtherServer.acknowledging(workbench, theirLoad));
        Plan plan =
                Workbench.plan(Service.JT808_GATEWAY)
                        .without(Server.NACOS)
                        .withEnvironment(Service.JT808_GATEWAY, "CARTWHEEL_ROLE", "server");
        return new Comparison(
                "CPU µs/report",
                Comparison.Better.LOWER,
                new DurableServer(workbench.start("ours", plan), ourLoad),
                baseline.name(),
                baseline);
    }
}
