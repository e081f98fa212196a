package dev.cartwheel.gateway.edge;

import java.util.concurrent.TimeUnit;

/** An allowance for each second. Once it is spent, asking takes no lock and writes nothing. */
final class PerSecond {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    private final int limit;
    private volatile long spentSecond = Long.MIN_VALUE;
    private long second = Long.MIN_VALUE;
    private int taken;

    PerSecond(int limit) {
        this.limit = limit;
    }

    boolean take(long nowNanos) {
        long now = Math.floorDiv(nowNanos, SECOND);
        return now > spentSecond && takeIn(now);
    }

    private synchronized boolean takeIn(long now) {
        if (now > second) {
            second = now;
            taken = 0;
        }
        if (taken == limit) {
            spentSecond = second;
            return false;
        }
        taken++;
        return true;
    }
}
