package dev.cartwheel.launcher.drill;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Starts errands at a steady rate, whether or not earlier ones have ended, so that a frozen process
 * does not take the load off the others.
 */
final class Load implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofMillis(160);
    private static final int MAX_UNDER_WAY = 200;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Set<Thread> underWay = ConcurrentHashMap.newKeySet();
    private final Queue<String> failures = new ConcurrentLinkedQueue<>();
    private final Errands errands;
    private final SplittableRandom random;
    private long started;

    Load(Errands errands, long seed) {
        this.errands = errands;
        this.random = new SplittableRandom(seed);
        var _ =
                timer.scheduleWithFixedDelay(
                        this::startOne, 0, INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Comes true once the errands now under way have ended. */
    BooleanSupplier caughtUp() {
        List<Thread> earlier = List.copyOf(underWay);
        return () -> earlier.stream().noneMatch(underWay::contains);
    }

    /** Why errands were given up. */
    List<String> failures() {
        return List.copyOf(failures);
    }

    void startNoMore() {
        timer.close();
    }

    @Override
    public void close() {
        startNoMore();
        underWay.forEach(Thread::interrupt);
    }

    private void startOne() {
        if (underWay.size() >= MAX_UNDER_WAY) return;
        long number = started++;
        SplittableRandom own = random.split();
        Thread thread = Thread.ofVirtual().unstarted(() -> run(number, own));
        underWay.add(thread);
        thread.start();
    }

    private void run(long number, SplittableRandom own) {
        try {
            errands.run(number, own);
        } catch (RuntimeException e) {
            failures.add(String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        } finally {
            underWay.remove(Thread.currentThread());
        }
    }
}
