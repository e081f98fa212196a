package dev.cartwheel.store;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * A step that a background thread repeats, with back-off after a failure. {@link Loops} runs it.
 */
public final class Loop {
    private static final Duration FIRST_BACK_OFF = Duration.ofMillis(100);
    private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(2);

    private final Supplier<Duration> step;
    private final OutageLog failures;
    private final Thread thread;
    private final Semaphore wakes = new Semaphore(0);
    private final CountDownLatch stopped = new CountDownLatch(1);

    Loop(String name, Supplier<Duration> step) {
        this.step = step;
        this.failures = new OutageLog(name);
        this.thread = Thread.ofPlatform().daemon().name(name).unstarted(this::repeat);
    }

    /** Ends the current or the next rest early. */
    public void wake() {
        if (wakes.availablePermits() == 0) {
            wakes.release();
        }
    }

    void start() {
        thread.start();
    }

    void askToStop() {
        stopped.countDown();
        wake();
    }

    void awaitStop(Duration patience) throws InterruptedException {
        if (!thread.join(patience)) {
            thread.interrupt();
        }
    }

    private void repeat() {
        long backOffNanos = FIRST_BACK_OFF.toNanos();
        try {
            while (stopped.getCount() > 0) {
                wakes.drainPermits();
                try {
                    long restNanos = step.get().toNanos();
                    backOffNanos = FIRST_BACK_OFF.toNanos();
                    var _ =
                            stopped.getCount() > 0
                                    && wakes.tryAcquire(restNanos, TimeUnit.NANOSECONDS);
                } catch (RuntimeException | Error e) {
                    failures.failed(e);
                    var _ = stopped.await(backOffNanos, TimeUnit.NANOSECONDS);
                    backOffNanos = Math.min(2 * backOffNanos, LONGEST_BACK_OFF.toNanos());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
