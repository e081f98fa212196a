package dev.cartwheel.launcher.demo;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Order;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Wait;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Places many orders at once, as a careful client would, and follows each to its outcome. */
final class Rush {
    static final int CONCURRENCY = 200;

    private static final Duration OUTCOME_LIMIT = Duration.ofMinutes(2);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    private static final Duration REPORT_EVERY = Duration.ofSeconds(1);
    private static final int WAIT_SECONDS = 20;

    record Purchase(Api customer, List<Line> lines) {}

    private final Queue<Purchase> waiting;
    private final int total;
    private final AtomicInteger reserved = new AtomicInteger();
    private final AtomicInteger rejected = new AtomicInteger();
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

    Rush(List<Purchase> purchases) {
        this.waiting = new ConcurrentLinkedQueue<>(purchases);
        this.total = purchases.size();
    }

    /** Shows progress on stderr and returns the summary. */
    String run() {
        long start = System.nanoTime();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < CONCURRENCY; i++) threads.execute(this::work);
            threads.shutdown();
            while (!Wait.until(REPORT_EVERY, threads::isTerminated)) System.err.println(progress());
        }
        RuntimeException problem = failure.get();
        if (problem != null) throw problem;
        return "%,d reserved and %,d rejected for want of stock, in %.1f s"
                .formatted(reserved.get(), rejected.get(), (System.nanoTime() - start) / 1e9);
    }

    private String progress() {
        int yes = reserved.get();
        int no = rejected.get();
        int filled = (int) (30L * (yes + no) / total);
        return "  [%s%s] %,7d reserved %,7d rejected"
                .formatted("#".repeat(filled), ".".repeat(30 - filled), yes, no);
    }

    private void work() {
        try {
            for (Purchase next; failure.get() == null && (next = waiting.poll()) != null; ) {
                Order order = outcome(next);
                switch (order.status()) {
                    case "RESERVED" -> reserved.incrementAndGet();
                    case "REJECTED" -> rejected.incrementAndGet();
                    default -> throw new Failure("Order " + order.id() + " is " + order.status());
                }
            }
        } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
        }
    }

    /** Repeating the request under its key is safe, and also the way to hear of a pending order. */
    private static Order outcome(Purchase purchase) {
        Api once = purchase.customer().withKey(UUID.randomUUID().toString()).waiting(WAIT_SECONDS);
        long start = System.nanoTime();
        while (true) {
            String setback;
            try {
                Reply reply = once.placeOrder(purchase.lines().toArray(Line[]::new));
                if (reply.status() != 429 && reply.status() < 502) {
                    Order order = reply.as(Order.class);
                    if (!order.status().equals("PENDING")) return order;
                }
                setback = reply.toString();
            } catch (UncheckedIOException e) {
                setback = String.valueOf(e.getMessage());
            }
            if (System.nanoTime() - start > OUTCOME_LIMIT.toNanos()) {
                throw new Failure(
                        "An order has no outcome after %d minutes: %s%n  See: ./cartwheel logs"
                                .formatted(OUTCOME_LIMIT.toMinutes(), setback));
            }
            LockSupport.parkNanos(RETRY_PAUSE.toNanos());
        }
    }
}
