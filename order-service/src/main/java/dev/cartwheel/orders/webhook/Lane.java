package dev.cartwheel.orders.webhook;

import dev.cartwheel.store.IdList;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The threads and the waiting deliveries of one subscription. Lanes share neither, which is why a
 * slow endpoint delays no other. Only the dispatcher's thread calls it.
 */
final class Lane {
    /** Most deliveries that are taken and not yet recorded. */
    private static final int WINDOW = 512;

    private static final Duration BRAKE = Duration.ofSeconds(2);

    private final Courier courier;
    private final Consumer<Deliveries.Outcome> report;
    private final ThreadPoolExecutor threads;
    private final Set<Long> taken = new HashSet<>();
    private volatile Subscription subscription;
    private long failuresInARow;
    private long filledNanos = System.nanoTime();

    Lane(
            Subscription subscription,
            int concurrency,
            Courier courier,
            Consumer<Deliveries.Outcome> report) {
        this.subscription = subscription;
        this.courier = courier;
        this.report = report;
        // Platform threads: a slow name look-up would pin the carriers that serve orders.
        this.threads =
                new ThreadPoolExecutor(
                        concurrency,
                        concurrency,
                        30,
                        TimeUnit.SECONDS,
                        new ArrayBlockingQueue<>(WINDOW),
                        Thread.ofPlatform()
                                .daemon()
                                .name("webhook-" + subscription.name() + "-", 1)
                                .factory());
        threads.allowCoreThreadTimeOut(true);
    }

    /** What has not left yet goes to the new URL, under the new secret. */
    void follow(Subscription current) {
        subscription = current;
    }

    /**
     * How many more deliveries it wants. An endpoint that fails everything at once is fed slowly,
     * or it would keep the database as busy as it could.
     */
    int room() {
        boolean braking =
                failuresInARow >= WINDOW && System.nanoTime() - filledNanos < BRAKE.toNanos();
        return braking || taken.size() > WINDOW / 2 ? 0 : WINDOW - taken.size();
    }

    IdList taken() {
        return new IdList(taken);
    }

    void take(List<Delivery> due) {
        filledNanos = System.nanoTime();
        for (Delivery delivery : due) {
            taken.add(delivery.id());
            threads.execute(() ->
                    report.accept(
                            new Deliveries.Outcome(
                                    delivery, courier.post(subscription, delivery))));
        }
    }

    /** Call once the attempt is stored; before that, its delivery still looks due. */
    void recorded(Attempt attempt) {
        taken.remove(attempt.delivery());
        failuresInARow = attempt.succeeded() ? 0 : failuresInARow + 1;
    }

    /** Requests under way finish and are reported. The rest stay due in the table. */
    void retire() {
        threads.getQueue().clear();
        threads.shutdown();
    }

    void awaitRetired(long untilNanos) throws InterruptedException {
        threads.awaitTermination(untilNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
}
