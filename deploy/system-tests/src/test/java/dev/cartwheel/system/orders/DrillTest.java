package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.drill.Drill;
import dev.cartwheel.launcher.drill.Fault;
import dev.cartwheel.launcher.drill.Outcome;
import dev.cartwheel.launcher.drill.Rig;
import dev.cartwheel.launcher.drill.Schedule;
import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short drill, on the shared stack and a third, wired instance of order-service. */
class DrillTest extends ShopTest {
    private static final long SEED = 1;

    @Test
    void theGuaranteesSurviveAFewFaultsOfEveryKind(@TempDir Path clocks) throws IOException {
        try (var rig =
                new Rig(stack.with(plan -> plan.withInstances(Service.ORDER_SERVICE, 3)), clocks)) {
            Instance wired = rig.wire(Service.ORDER_SERVICE, 3);
            rig.stack().up(_ -> {});
            try {
                drill(rig, wired);
                theClockIsReallySetBack(rig, wired);
            } finally {
                wired.stop();
            }
        }
    }

    private void drill(Rig rig, Instance wired) throws IOException {
        List<Fault> main =
                List.of(
                        Fault.dropCommitReply(rig, wired, "orders"),
                        Fault.dropCommit(rig, wired, "orders"),
                        Fault.stepClock(rig, wired, Duration.ofSeconds(2)),
                        Fault.restartInThePast(rig, wired, Duration.ofSeconds(60)),
                        Fault.freeze(List.of(stack.kafka())));
        List<Fault> side =
                List.of(
                        Fault.empty(stack.redis()),
                        Fault.freeze(List.of(stack.mysql())),
                        Fault.cut(rig, stack.instance(Service.GATEWAY, 1)),
                        Fault.cut(rig, stack.instance(Service.JT808_GATEWAY, 1)));

        Outcome outcome =
                Drill.run(
                        rig,
                        new Schedule(SEED, main, side, Duration.ofSeconds(3)),
                        round -> round < main.size(),
                        System.out::println);

        System.out.println(outcome);
        outcome.write(Path.of("target", "stack-logs", "drill-history.txt"));
        assertThat(outcome.passed()).as(outcome.toString()).isTrue();
        assertThat(outcome.faults()).containsAll(main).containsAll(side);
    }

    private void theClockIsReallySetBack(Rig rig, Instance wired) {
        Instant before = Instant.now();
        rig.clock(wired).setBack(Duration.ofMinutes(5));
        try {
            await().ignoreExceptions()
                    .until(
                            () ->
                                    someone()
                                            .movedTo(wired.url())
                                            .placeOrder(new Line(sku, 1))
                                            .json()
                                            .at("/timeline/0/at")
                                            .asString(),
                            placedAt -> Instant.parse(placedAt).isBefore(before.minusSeconds(60)));
        } finally {
            rig.clock(wired).setBack(Duration.ZERO);
        }
    }
}
