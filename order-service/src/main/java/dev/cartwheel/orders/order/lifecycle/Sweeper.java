package dev.cartwheel.orders.order.lifecycle;

import dev.cartwheel.messaging.outbox.Backlog;
import dev.cartwheel.store.Attempts;
import dev.cartwheel.store.Loops;
import dev.cartwheel.store.OutageLog;
import dev.cartwheel.store.Verdict;
import dev.cartwheel.web.TraceContext;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Attends to orders whose time has come: expires the unpaid, and asks inventory-service again about
 * the unanswered, since Kafka can lose or expire an event. Every instance sweeps, passing over rows
 * that another holds, so nothing waits for a dead instance's lease.
 */
@Component
final class Sweeper {
    private static final int BATCH = 1000;
    private static final Duration INTERVAL = Duration.ofMillis(250);

    private final LifecycleMapper mapper;
    private final OrderChanges changes;
    private final Backlog backlog;
    private final Clock clock;
    private final OutageLog failures = new OutageLog("Sweeping an order");

    Sweeper(
            LifecycleMapper mapper,
            OrderChanges changes,
            Backlog backlog,
            Clock clock,
            Loops loops) {
        this.mapper = mapper;
        this.changes = changes;
        this.backlog = backlog;
        this.clock = clock;
        loops.addShared("order-sweeper", this::sweep);
    }

    private Duration sweep() {
        boolean relayBehind = backlog.isBehind();
        List<Step<OrderState>> steps =
                mapper.due(clock.instant(), BATCH).stream()
                        .map(id ->
                                Step.of(
                                        id,
                                        TraceContext.NONE,
                                        order -> order.timePassed(relayBehind)))
                        .toList();
        List<Verdict<OrderState>> verdicts = new ArrayList<>();
        Attempts.isolating(
                steps,
                batch -> verdicts.addAll(changes.applyIfFree(batch)),
                (_, cause) -> failures.failed(cause));
        boolean progressed = verdicts.stream().anyMatch(Verdict.Accepted.class::isInstance);
        return steps.size() == BATCH && progressed ? Duration.ZERO : INTERVAL;
    }
}
