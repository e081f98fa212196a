package dev.cartwheel.system.terminals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.SimulatedFleet;
import dev.cartwheel.jt808.simulator.SimulatedTerminal;
import dev.cartwheel.jt808.simulator.Totals;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.system.Jvm;
import dev.cartwheel.system.SharedStack;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TerminalsSystemTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int CROWD = 15_000;

    private final Stack stack = SharedStack.get();
    private final Instance gateway = stack.instance(Service.JT808_GATEWAY, 1);
    private final Api operator = stack.operator().movedTo(gateway.url());

    @Test
    void afterKillingTheGatewayAndKafkaEveryAcknowledgedReportIsInTheTrackOnce() throws Exception {
        Plan plan =
                provisioned(plan(15_100_000_000L).terminals(60))
                        .versions(Version.values())
                        .reportEvery(Duration.ofMillis(40))
                        .resendAfter(Duration.ofSeconds(1))
                        .timesFrom(Instant.now().minus(Duration.ofDays(2)))
                        .recording();
        try (SimulatedFleet fleet = plan.start()) {
            for (List<Daemon> victims :
                    List.<List<Daemon>>of(
                            List.of(gateway),
                            List.of(stack.kafka()),
                            List.of(stack.kafka(), gateway))) {
                awaitMore(fleet, 3000);
                victims.forEach(Daemon::kill);
                stack.up(_ -> {});
            }
            awaitMore(fleet, 3000);
            fleet.stopReporting();
            assertThat(fleet.awaitFinished(PATIENCE)).isTrue();

            Totals totals = fleet.totals();
            assertThat(totals.resent()).isPositive();
            assertThat(totals.refusals()).as("codes that did not survive").isZero();
            assertThat(totals.acknowledged()).isEqualTo(totals.reports());
            for (SimulatedTerminal terminal : fleet.terminals()) {
                List<String> acknowledged =
                        terminal.acknowledged().stream()
                                .map(report -> String.valueOf(report.time()))
                                .sorted()
                                .toList();
                await().pollDelay(Duration.ZERO)
                        .atMost(PATIENCE)
                        .untilAsserted(() ->
                                assertThat(timesInTrack(terminal.number()))
                                        .isEqualTo(acknowledged));
            }
        }
        assertThat(
                        stack.operator()
                                .get("/admin/jt808-gateway/dead-letters")
                                .successful()
                                .json()
                                .path("items"))
                .isEmpty();
    }

    @Test
    void fifteenThousandConnectionsTakeLittleHeapAndTheirArrivalCutsNobodyOff() throws Exception {
        assumeTrue(
                ManagementFactory.getOperatingSystemMXBean()
                                instanceof UnixOperatingSystemMXBean system
                        && system.getMaxFileDescriptorCount() > CROWD + 1000,
                "needs `ulimit -n` above 16,000");
        Plan crowd =
                provisioned(plan(15_300_000_000L).terminals(CROWD))
                        .reportsEach(1)
                        .resendAfter(Duration.ofSeconds(30));
        try (SimulatedFleet early =
                provisioned(plan(15_200_000_000L).terminals(10))
                        .reportEvery(Duration.ofMillis(50))
                        .start()) {
            awaitMore(early, 100);
            long before = new Jvm(gateway).liveHeapBytes();

            try (SimulatedFleet fleet = crowd.start()) {
                await().atMost(PATIENCE).until(() -> fleet.totals().online() > CROWD / 10);
                awaitMore(early, 100);
                await().atMost(PATIENCE).until(() -> fleet.totals().acknowledged() == CROWD);

                // The same process is still storing their reports, which holds heap for a while.
                await().atMost(PATIENCE)
                        .pollInSameThread()
                        .untilAsserted(() -> {
                            long each = (new Jvm(gateway).liveHeapBytes() - before) / CROWD;
                            System.out.println("Heap a connection: " + each + " bytes");
                            assertThat(each).isBetween(200L, 2800L);
                        });
                assertThat(fleet.totals().online()).isEqualTo(CROWD);
            }
            assertThat(early.totals().online()).isEqualTo(10);
            assertThat(early.totals().lastProblem()).isNull();
        }
        await().atMost(PATIENCE)
                .until(() ->
                        operator.get("/terminals?online=true&limit=1")
                                .json()
                                .path("items")
                                .isEmpty());
    }

    private Plan plan(long firstNumber) {
        return Plan.forGateway(
                        new InetSocketAddress(Loopback.ADDRESS, stack.plan().ports().terminals()))
                .firstNumber(firstNumber);
    }

    private Plan provisioned(Plan plan) {
        String file =
                plan.numbers().stream()
                        .map(number -> number + ",A1\n")
                        .collect(Collectors.joining("", "number,plate\n", ""));
        stack.operator()
                .with("Content-Type", "text/csv")
                .post("/terminals/import", file)
                .successful();
        return plan;
    }

    private static void awaitMore(SimulatedFleet fleet, int reports) {
        long target = fleet.totals().acknowledged() + reports;
        await().atMost(PATIENCE)
                .until(() ->
                        fleet.totals().acknowledged() >= target
                                && fleet.totals().online() == fleet.totals().terminals());
    }

    private List<String> timesInTrack(String number) {
        return operator.with("Accept", "text/csv")
                .get("/terminals/" + number + "/positions")
                .successful()
                .body()
                .lines()
                .skip(1)
                .map(line -> line.substring(0, line.indexOf(',')))
                .toList();
    }
}
