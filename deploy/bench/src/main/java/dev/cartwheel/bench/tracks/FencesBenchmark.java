package dev.cartwheel.bench.tracks;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Workbench;

/** Positions stored a second, with many geofences and with none. */
public final class FencesBenchmark implements Benchmark {
    @Override
    public String name() {
        return "fences";
    }

    @Override
    public Comparison prepare(Workbench workbench) {

        return new Comparison(
                "positions/s",
                Comparison.Better.HIGHER,
                new TrackBacklog(workbench.start("ours", TrackBacklog.PLAN), 10_000),
                "the same with no geofence",
                new TrackBacklog(workbench.start("baseline", TrackBacklog.PLAN), 0));
    }
}
