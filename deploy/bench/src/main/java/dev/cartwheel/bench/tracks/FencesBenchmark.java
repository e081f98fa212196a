package dev.cartwheel.bench.fences;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Server;
import dev.cartwheel.launcher.stack.Service;

/** Positions stored a second, with many geofences and with none. */
public final class FencesBenchmark implements Benchmark {
    @Override
    public String name() {
        return "fences";
    }

    @Override
    public Comparison prepare(Workbench workbench) {
        Plan plan = Workbench.plan(Service.JT808_GATEWAY).without(Server.NACOS);
        return new Comparison(
                "positions/s",
                Comparison.Better.HIGHER,
                new TrackBacklog(workbench.start("ours", plan), 10_000),
                "the same with no geofence",
                new TrackBacklog(workbench.start("baseline", plan), 0));
    }
}
