package dev.cartwheel.orders.webhook;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.cartwheel.store.IdList;
import dev.cartwheel.store.Leases;
import dev.cartwheel.store.Loops;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Keeps the tables bounded. It deletes finished deliveries past their time, those of deleted
 * subscriptions, and the oldest of a subscription that has too many, pending ones last.
 */
@Component
final class Pruner {
    private static final Logger LOG = LoggerFactory.getLogger(Pruner.class);
    private static final int BATCH = 1000;

    private static final List<Delivery.State> FINISHED =
            List.of(Delivery.State.SUCCEEDED, Delivery.State.DISCARDED, Delivery.State.FAILED);

    private final SubscriptionMapper subscriptions;
    private final DeliveryMapper mapper;
    private final TransactionTemplate transactions;
    private final Leases leases;
    private final WebhookSettings settings;
    private final Clock clock;
    private final Counter dropped;

    Pruner(
            SubscriptionMapper subscriptions,
            DeliveryMapper mapper,
            TransactionTemplate transactions,
            Leases leases,
            WebhookSettings settings,
            Clock clock,
            MeterRegistry metrics,
            Loops loops) {
        this.subscriptions = subscriptions;
        this.mapper = mapper;
        this.transactions = transactions;
        this.leases = leases;
        this.settings = settings;
        this.clock = clock;
        this.dropped = metrics.counter("cartwheel.webhook.dropped");
        loops.addShared("webhook-pruner", this::prune);
    }

    private Duration prune() {
        // In this order, or a subscription made between the two reads would look deleted.
        List<Long> withDeliveries = new ArrayList<>();
        for (Long next = mapper.nextWithDeliveries(0);
                next != null;
                next = mapper.nextWithDeliveries(next)) {
            withDeliveries.add(next);
        }
        Map<Long, String> names =
                subscriptions.all().stream()
                        .collect(toMap(Subscription::number, Subscription::name));
        for (long webhook : withDeliveries) {
            prune(webhook, names.get(webhook));
        }
        return settings.pruneEvery();
    }

    private void prune(long webhook, @Nullable String name) {
        Instant now = clock.instant();
        for (Delivery.State status : FINISHED) {
            deleteOldest(webhook, status, now.minus(settings.keepFor()), Long.MAX_VALUE);
        }
        int limit = name == null ? 0 : settings.maxDeliveries();
        long excess = mapper.count(webhook) - limit;
        for (Delivery.State status : FINISHED) {
            excess -= deleteOldest(webhook, status, now, excess);
        }
        // Counted afresh, since these are the only ones whose loss matters.
        long undelivered =
                excess <= 0
                        ? 0
                        : deleteOldest(
                                webhook,
                                Delivery.State.PENDING,
                                now,
                                mapper.countPending(webhook) - limit);
        if (name != null && undelivered > 0) {
            dropped.increment((double) undelivered);
            LOG.error(
                    "Webhook {} is over {} deliveries behind; its oldest {} are dropped",
                    name,
                    limit,
                    undelivered);
        }
    }

    private long deleteOldest(long webhook, Delivery.State status, Instant createdBy, long atMost) {
        long deleted = 0;
        while (deleted < atMost) {
            var ids =
                    new IdList(
                            mapper.oldest(
                                    webhook, status, createdBy, Math.min(BATCH, atMost - deleted)));
            if (ids.ids().isEmpty() || !leases.hold("webhook-pruner")) {
                break;
            }
            deleted += requireNonNull(transactions.execute(_ -> delete(webhook, status, ids)));
        }
        return deleted;
    }

    /** One that was resent meanwhile has another status, and stays with its attempts. */
    private int delete(long webhook, Delivery.State status, IdList ids) {
        int deleted = mapper.delete(webhook, status, ids);
        mapper.deleteOrphanedAttempts(webhook, ids);
        return deleted;
    }
}
