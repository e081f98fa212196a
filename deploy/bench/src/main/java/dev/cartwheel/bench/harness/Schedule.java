package dev.cartwheel.bench.harness;

import dev.cartwheel.bench.harness.Contender.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Warms both sides up, runs them in turns, and audits them.
 *
 * @param runs measured runs of each side
 * @param warmUpLimit the most that one side gets
 */
public record Schedule(int runs, Duration length, Duration warmUpLimit, Consumer<String> progress) {

    /** Compilers have settled when together they are busy for less than this share of a run. */
    private static final double SETTLED = 0.05;

    public Result measure(String name, Comparison comparison) {
        var ours = new Side("ours", comparison.ours(), new ArrayList<>());
        var baseline = new Side("baseline", comparison.baseline(), new ArrayList<>());
        boolean baselineSettled = warmUp(baseline);
        boolean oursSettled = warmUp(ours);
        for (int round = 1; round <= runs; round++) {
            // Taking turns to go first cancels a drift in the machine's speed.
            for (Side side : round % 2 == 1 ? List.of(baseline, ours) : List.of(ours, baseline)) {
                Run run = side.contender().run(length);
                side.runs().add(run);
                report(side, "run " + round + " of " + runs, run, "");
            }
        }
        progress.accept("Auditing");
        comparison.ours().audit();
        comparison.baseline().audit();
        return Result.of(
                name, comparison, ours.runs(), baseline.runs(), oursSettled && baselineSettled);
    }

    private boolean warmUp(Side side) {
        Duration spent = Duration.ZERO;
        while (spent.compareTo(warmUpLimit) < 0) {
            Duration before = side.contender().compilation();
            Run run = side.contender().run(length);
            Duration compiling = side.contender().compilation().minus(before);
            double share = (double) compiling.toNanos() / run.spent().elapsed().toNanos();
            report(
                    side,
                    "warm-up",
                    run,
                    String.format(Locale.ROOT, ", compiling %.0f%%", 100 * share));
            if (share < SETTLED) {
                return true;
            }
            spent = spent.plus(run.spent().elapsed());
        }
        return false;
    }

    private void report(Side side, String step, Run run, String remark) {
        progress.accept(
                String.format(
                        Locale.ROOT,
                        "  %-9s %-12s %,10.1f%s",
                        side.name(),
                        step,
                        run.value(),
                        remark));
    }

    private record Side(String name, Contender contender, List<Run> runs) {}
}
