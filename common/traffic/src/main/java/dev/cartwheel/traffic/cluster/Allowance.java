package dev.cartwheel.traffic.cluster;

import java.util.function.IntSupplier;

/**
 * This instance's part of one shared limit: a bucket that fills at the rate that the token server
 * last granted, or at an equal share once that grant has lapsed. It holds one second's worth.
 */
final class Allowance {
    private static final double NANOS_A_SECOND = 1e9;

    /** Demand is averaged over about this long, so that shares do not swing with each request. */
    private static final double MEMORY_SECONDS = 0.5;

    private final double count;
    private final boolean perInstance;
    private final IntSupplier instances;

    private double tokens;
    private long filledAt;
    private double granted;
    private long grantLapsesAt;
    private double demand;
    private long asked;
    private long measuredAt;

    /**
     * @param perInstance whether the limit is {@code count} times the number of instances
     */
    Allowance(double count, boolean perInstance, IntSupplier instances, long now) {
        this.count = count;
        this.perInstance = perInstance;
        this.instances = instances;
        this.filledAt = now;
        this.grantLapsesAt = now;
        this.measuredAt = now;
        this.tokens = capacity(now);
    }

    boolean isFor(double otherCount, boolean otherPerInstance) {
        return count == otherCount && perInstance == otherPerInstance;
    }

    synchronized boolean take(long now) {
        fill(now);
        asked++;
        if (tokens < 1) {
            return false;
        }
        tokens--;
        return true;
    }

    /** What to tell the token server. Refused requests count as demand too. */
    synchronized TokenServer.Want want(long now) {
        double seconds = (now - measuredAt) / NANOS_A_SECOND;
        if (seconds > 0) {
            demand += (asked / seconds - demand) * Math.min(1, seconds / MEMORY_SECONDS);
            asked = 0;
            measuredAt = now;
        }
        return new TokenServer.Want(limit(), demand);
    }

    synchronized void grant(double rate, long now) {
        fill(now);
        granted = rate;
        grantLapsesAt = now + TokenServer.GRANT_LIFE.toNanos();
    }

    /** In requests a second. */
    synchronized double rate(long now) {
        return now - grantLapsesAt < 0 ? granted : limit() / instances.getAsInt();
    }

    private double limit() {
        return perInstance ? count * instances.getAsInt() : count;
    }

    private void fill(long now) {
        // Threads read the clock before they get here, so one may arrive with an earlier time.
        long elapsed = Math.max(0, now - filledAt);
        tokens = Math.min(capacity(now), tokens + rate(now) * elapsed / NANOS_A_SECOND);
        filledAt += elapsed;
    }

    private double capacity(long now) {
        return count == 0 ? 0 : Math.max(1, rate(now));
    }
}
