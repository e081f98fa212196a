package dev.cartwheel.orders.order;

import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.outbox.Backlog;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.store.IdList;
import dev.cartwheel.store.Leases;
import dev.cartwheel.store.Loops;
import dev.cartwheel.web.TraceContext;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Asks inventory-service again about orders it has not answered, since Kafka can lose or expire an
 * event.
 */
@Component
final class Sweeper {
    private static final int BATCH = 500;
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    private final TransactionTemplate transactions;
    private final OrderMapper mapper;
    private final Orders orders;
    private final Outbox outbox;
    private final Backlog backlog;
    private final Leases leases;
    private final OrderSettings settings;
    private final Clock clock;

    Sweeper(
            TransactionTemplate transactions,
            OrderMapper mapper,
            Orders orders,
            Outbox outbox,
            Backlog backlog,
            Leases leases,
            OrderSettings settings,
            Clock clock,
            Loops loops) {
        this.transactions = transactions;
        this.mapper = mapper;
        this.orders = orders;
        this.outbox = outbox;
        this.backlog = backlog;
        this.leases = leases;
        this.settings = settings;
        this.clock = clock;
        loops.add("order-sweeper", this::sweep);
    }

    private Duration sweep() {
        // While the relay is behind, the first request has not even left.
        if (backlog.isBehind() || !leases.hold("order-sweeper")) {
            return INTERVAL;
        }
        Instant now = clock.instant();
        List<Order> unanswered = orders.withLines(mapper.unanswered(now, BATCH));
        if (!unanswered.isEmpty()) {
            var ids = new IdList(unanswered.stream().map(order -> order.head().id()).toList());
            transactions.executeWithoutResult(
                    _ -> {
                        mapper.postponeRedrive(
                                ids,
                                now,
                                settings.redriveAfter().toSeconds(),
                                LONGEST_WAIT.toSeconds());
                        outbox.add(
                                unanswered.stream()
                                        .map(
                                                order ->
                                                        new Envelope<>(
                                                                order.created(), TraceContext.NONE))
                                        .toList());
                    });
        }
        return INTERVAL;
    }
}
