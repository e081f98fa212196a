package dev.cartwheel.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cartwheel.bench.harness.Comparison.Better;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScheduleTest {

    private static final Duration SECOND = Duration.ofSeconds(1);

    private final StringBuilder turns = new StringBuilder();
    private final Schedule schedule = new Schedule(3, SECOND, Duration.ofSeconds(4), _ -> {});

    @Test
    void sidesWarmUpUntilTheirCompilersRestThenTakeTurnsAndTheMediansCount() {
        Result result =
                measure(
                        Better.HIGHER,
                        new Scripted('o', 2, 1, 1, 1, 900, 300, 200),
                        new Scripted('b', 0, 1, 100, 5, 120));

        assertThat(turns).hasToString("booo" + "bo" + "ob" + "bo");
        assertThat(Result.toJson(List.of(result)))
                .startsWith(
                        "[{\"name\":\"n\",\"unit\":\"u\",\"ours\":300.0,\"baseline\":100.0,\"baselineName\":\"plain\",\"ratio\":3.0,\"warmedUp\":true");
        assertThat(result.baselineDetail().cpuMicrosPerOperation())
                .isEqualTo(Map.of("server", 10_000.0));
    }

    @Test
    void aWarmUpThatNeverSettlesEndsAndIsReported() {
        Result result =
                measure(
                        Better.LOWER,
                        new Scripted('o', 99, 1, 1, 1, 1, 2, 2, 2),
                        new Scripted('b', 0, 8, 8, 8, 8));

        assertThat(result.ratio()).isEqualTo(4);
        assertThat(Result.toText(List.of(result))).contains("NOT fully warmed up");
    }

    @Test
    void aFailedAuditLeavesNoResult() {
        var wrong =
                new Scripted('o', 0, 1, 1, 1, 1) {
                    @Override
                    public void audit() {
                        throw new IllegalStateException("oversold");
                    }
                };

        assertThatThrownBy(() -> measure(Better.HIGHER, wrong, new Scripted('b', 0, 1, 1, 1, 1)))
                .hasMessage("oversold");
    }

    private Result measure(Better better, Contender ours, Contender baseline) {
        return schedule.measure("n", new Comparison("u", better, ours, "plain", baseline));
    }

    /** Does a given number of operations in each run, and compiles throughout the first few. */
    private class Scripted implements Contender {
        private final char name;
        private final int compilingRuns;
        private final long[] operations;
        private int done;

        Scripted(char name, int compilingRuns, long... operations) {
            this.name = name;
            this.compilingRuns = compilingRuns;
            this.operations = operations;
        }

        @Override
        public Run run(Duration length) {
            turns.append(name);
            return Run.perSecond(
                    operations[done++], new Stopwatch.Spent(length, Map.of("server", length)));
        }

        @Override
        public Duration compilation() {
            return SECOND.multipliedBy(Math.min(done, compilingRuns));
        }

        @Override
        public void audit() {}
    }
}
