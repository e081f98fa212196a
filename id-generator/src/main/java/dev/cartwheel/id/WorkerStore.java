package dev.cartwheel.id;

import java.time.Duration;

/**
 * Where worker numbers are leased. For each number the store keeps a ceiling: no id with a later
 * time has been issued under it. A store that cannot be reached throws {@link
 * IdsUnavailableException}.
 */
public interface WorkerStore {
    /**
     * One tenure of a worker number.
     *
     * @param holder unique to this tenure, so that a late call from an earlier one changes nothing
     * @param inheritedCeilingMs the ceiling left by earlier holders, in Unix milliseconds
     */
    record Claim(int dataCenter, int worker, String holder, long inheritedCeilingMs) {}

    /** Leases the free number with the lowest ceiling, or throws if none is free. */
    Claim claim(int dataCenter, Duration lease);

    /** Durably raises the ceiling and renews the lease. False if the number has a new holder. */
    boolean extend(Claim claim, long ceilingMs, Duration lease);

    /** Frees the number, and lowers its ceiling to the last time really used. */
    void release(Claim claim, long lastUsedMs);
}
