package dev.cartwheel.servers;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for what another process brings about. */
public final class Wait {
    private static final long LONGEST_PAUSE_MILLIS = 200;

    private Wait() {}

    /** Returns whether the condition came true in time. */
    public static boolean until(Duration limit, BooleanSupplier condition) {
        long start = System.nanoTime();
        long pauseMillis = 10;
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > limit.toNanos()) return false;
            pause(Duration.ofMillis(pauseMillis));
            pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
        }
        return true;
    }

    public static void orFail(Duration limit, String what, BooleanSupplier condition) {
        if (!until(limit, condition)) throw new Failure("Gave up waiting for " + what);
    }

    public static void pause(Duration length) {
        try {
            Thread.sleep(length);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Interrupted", e);
        }
    }
}
