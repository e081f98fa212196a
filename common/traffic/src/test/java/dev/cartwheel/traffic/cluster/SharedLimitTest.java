package dev.cartwheel.traffic.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Three instances and a token server, on a simulated clock. The limit is 300 a second. */
class SharedLimitTest {
    private static final int LIMIT = 300;

    private final List<Allowance> instances =
            Stream.generate(() -> new Allowance(LIMIT, false, () -> 3, 0)).limit(3).toList();
    private final Set<Integer> cutOff = new HashSet<>();
    private TokenServer server = new TokenServer();
    private long millis;

    @Test
    void oneBusyInstanceGetsTheWholeLimit() {
        assertThat(settledRates(1000, 0, 0)).containsExactly(new double[] {300, 0, 0}, within(5.0));
    }

    @Test
    void unevenDemandBelowTheLimitAllPasses() {
        assertThat(settledRates(200, 50, 10))
                .containsExactly(new double[] {200, 50, 10}, within(1.0));
    }

    @Test
    void demandAboveTheLimitIsCutInProportion() {
        assertThat(settledRates(600, 300, 0))
                .containsExactly(new double[] {200, 100, 0}, within(5.0));
    }

    @Test
    void withoutTheServerEachKeepsToAThirdUntilAnotherTakesOver() {
        settledRates(1000, 0, 0);
        cutOff.addAll(List.of(0, 1, 2));
        assertThat(settledRates(1000, 1000, 50))
                .containsExactly(new double[] {100, 100, 50}, within(1.0));

        server = new TokenServer();
        cutOff.clear();
        assertThat(settledRates(0, 1000, 0)).containsExactly(new double[] {0, 300, 0}, within(5.0));
    }

    @Test
    void theShareOfAnInstanceThatCannotAskIsNotGivenAway() {
        cutOff.add(2);
        assertThat(settledRates(1000, 0, 1000))
                .containsExactly(new double[] {200, 0, 100}, within(5.0));
    }

    @Test
    void demandThatJumpsBetweenInstancesNeverGainsMoreThanOneSecondsWorth() {
        var random = new Random(5);
        double passed = 0;
        for (int second = 1; second <= 200; second++) {
            int[] demand = random.ints(3, 0, 2).map(busy -> 1000 * busy).toArray();
            demand[second % 3] = 1000;
            passed += Arrays.stream(run(1, demand)).sum();
            assertThat(passed).isLessThanOrEqualTo(LIMIT * (second + 1));
        }
    }

    private double[] settledRates(int... demand) {
        run(4, demand);
        return Arrays.stream(run(10, demand)).map(passed -> passed / 10).toArray();
    }

    private double[] run(int seconds, int... demand) {
        double[] passed = new double[demand.length];
        for (long end = millis + 1000L * seconds; millis < end; millis++) {
            long now = millis * 1_000_000;
            for (int i = 0; i < demand.length; i++) {
                Allowance instance = instances.get(i);
                if (millis % 200 == 60L * i && !cutOff.contains(i)) {
                    var request =
                            new TokenServer.Request(
                                    "instance " + i, 3, Map.of(1L, instance.want(now)));
                    instance.grant(server.grant(request, now).rates().get(1L), now);
                }
                boolean asks = (millis + 1) * demand[i] / 1000 > millis * demand[i] / 1000;
                if (asks && instance.take(now)) {
                    passed[i]++;
                }
            }
        }
        return passed;
    }
}
