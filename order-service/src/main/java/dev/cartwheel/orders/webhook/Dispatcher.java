package dev.cartwheel.orders.webhook;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.messaging.wakeup.Wakeups;
import dev.cartwheel.store.Leases;
import dev.cartwheel.store.Loop;
import dev.cartwheel.store.Loops;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.springframework.stereotype.Component;

/**
 * Feeds due deliveries to the {@link Lane}s of the subscriptions that this instance holds, and
 * stores their outcomes in batches. A delivery stays due until its outcome is stored, so a crash
 * repeats it and never loses it.
 */
@Component
final class Dispatcher implements AutoCloseable {
    private static final int SLOTS = 16;
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration GATHER = Duration.ofMillis(25);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(2);

    private final SubscriptionMapper subscriptions;
    private final DeliveryMapper mapper;
    private final Deliveries deliveries;
    private final Courier courier;
    private final Leases leases;
    private final WebhookSettings settings;
    private final Clock clock;
    private final Loop loop;
    private final Wakeups.Channel peers;
    private final Map<Long, Lane> lanes = new HashMap<>();

    /** Bounded by the lanes, which take no more until these are recorded. */
    private final Queue<Deliveries.Outcome> unrecorded = new ConcurrentLinkedQueue<>();

    private long slots;
    private long slotsRenewedNanos = System.nanoTime() - Leases.TERM.toNanos();

    Dispatcher(
            SubscriptionMapper subscriptions,
            DeliveryMapper mapper,
            Deliveries deliveries,
            Courier courier,
            Leases leases,
            WebhookSettings settings,
            Clock clock,
            Wakeups wakeups,
            Loops loops) {
        this.subscriptions = subscriptions;
        this.mapper = mapper;
        this.deliveries = deliveries;
        this.courier = courier;
        this.leases = leases;
        this.settings = settings;
        this.clock = clock;
        this.loop = loops.addShared("webhook-dispatcher", this::step);
        this.peers = wakeups.open("webhooks", _ -> loop.wake());
    }

    /** Makes every instance look at subscriptions and due deliveries now. */
    void wake() {
        loop.wake();
        peers.tell(List.of());
    }

    /** Gives requests under way a moment, so that an orderly stop repeats none of them. */
    @Override
    public synchronized void close() {
        lanes.values().forEach(Lane::retire);
        long until = System.nanoTime() + STOP_PATIENCE.toNanos();
        try {
            for (Lane lane : lanes.values()) {
                lane.awaitRetired(until);
            }
            recordOutcomes();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized Duration step() {
        long started = System.nanoTime();
        recordOutcomes();
        arrangeLanes();
        if (!lanes.isEmpty()) {
            fillLanes();
            // Each round costs a commit, whatever its size, so outcomes are left to gather.
            LockSupport.parkNanos(started + GATHER.toNanos() - System.nanoTime());
        }
        return POLL;
    }

    private void recordOutcomes() {
        List<Deliveries.Outcome> outcomes = List.copyOf(unrecorded);
        if (outcomes.isEmpty()) {
            return;
        }
        deliveries.record(outcomes);
        for (Deliveries.Outcome outcome : outcomes) {
            unrecorded.remove();
            Lane lane = lanes.get(outcome.delivery().webhook());
            if (lane != null) {
                lane.recorded(outcome.attempt());
            }
        }
    }

    private void arrangeLanes() {
        List<Subscription> all = subscriptions.all();
        long now = System.nanoTime();
        if (!all.isEmpty() && now - slotsRenewedNanos >= Leases.TERM.toNanos() / 5) {
            slots = leases.share("webhooks", SLOTS);
            slotsRenewedNanos = now;
        }
        Set<Long> surplus = new HashSet<>(lanes.keySet());
        for (Subscription subscription : all) {
            if (((slots >> Math.floorMod(subscription.name().hashCode(), SLOTS)) & 1) == 1) {
                surplus.remove(subscription.number());
                lanes.computeIfAbsent(
                                subscription.number(),
                                _ ->
                                        new Lane(
                                                subscription,
                                                settings.concurrency(),
                                                courier,
                                                this::report))
                        .follow(subscription);
            }
        }
        surplus.stream().map(lanes::remove).forEach(Lane::retire);
    }

    private void fillLanes() {
        List<Long> hungry =
                lanes.entrySet().stream()
                        .filter(lane -> lane.getValue().room() > 0)
                        .map(Map.Entry::getKey)
                        .toList();
        if (hungry.isEmpty()) {
            return;
        }
        Instant now = clock.instant();
        for (long webhook : mapper.withAnyDue(hungry, now)) {
            Lane lane = requireNonNull(lanes.get(webhook));
            lane.take(mapper.due(webhook, now, lane.taken(), lane.room()));
        }
    }

    private void report(Deliveries.Outcome outcome) {
        unrecorded.add(outcome);
        loop.wake();
    }
}
