package dev.cartwheel.orders.flow;

import dev.cartwheel.auth.Role;
import dev.cartwheel.id.SnowflakeId;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.Violations;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Every instance gives the same answer, and placing an order pays nothing for it. */
@RestController
@Access(Role.OPERATOR)
@Tag(name = "Live figures")
final class FlowRoute {
    private static final int LONGEST_SECONDS = 300;

    /** An order's id is drawn a moment before its time is taken. */
    private static final Duration ID_LEAD = Duration.ofSeconds(2);

    private final FlowMapper mapper;
    private final Clock clock;

    /**
     * @param orders placed in this second
     * @param reserveMeanMs from placing to reservation, or until now while an order is pending
     */
    record FlowSecond(
            Instant at, long orders, @Nullable Long reserveMeanMs, @Nullable Long reserveMaxMs) {}

    FlowRoute(FlowMapper mapper, Clock clock) {
        this.mapper = mapper;
        this.clock = clock;
    }

    @GetMapping("/api/v1/admin/order-service/order-flow")
    @Operation(
            summary = "Count orders, and their time to reserve, for each of the last whole seconds")
    Page<FlowSecond> listOrderFlow(@RequestParam(defaultValue = "60") long seconds) {
        var violations = new Violations();
        violations.number("seconds", seconds, 1, LONGEST_SECONDS);
        violations.refuseIfAny();
        Instant now = clock.instant();
        Instant from = now.truncatedTo(ChronoUnit.SECONDS).minusSeconds(seconds);
        List<FlowSecond> flow = new ArrayList<>();
        for (int elapsed = 0; elapsed < seconds; elapsed++) {
            flow.add(new FlowSecond(from.plusSeconds(elapsed), 0, null, null));
        }
        for (FlowMapper.Tally tally :
                mapper.since(SnowflakeId.lowestAt(from.minus(ID_LEAD)), from, now)) {
            if (tally.elapsed() < seconds) {
                flow.set(
                        tally.elapsed(),
                        new FlowSecond(
                                from.plusSeconds(tally.elapsed()),
                                tally.orders(),
                                tally.meanMs(),
                                tally.maxMs()));
            }
        }
        return new Page<>(flow, null);
    }
}
