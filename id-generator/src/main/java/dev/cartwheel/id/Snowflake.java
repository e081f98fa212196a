package dev.cartwheel.id;

import dev.cartwheel.id.WorkerStore.Claim;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Issues {@linkplain SnowflakeId snowflake ids} without locks.
 *
 * <p>Uniqueness rests on one rule: a ceiling is committed to the store before any id below it is
 * issued, and the next holder of the worker number starts above it. That holds through any pause
 * and any clock.
 *
 * <p>The wall clock is read only when the lease is renewed, and is followed only forwards. Between
 * renewals time advances with the monotonic clock, so a step back changes nothing, and the lease
 * ends exactly when that time reaches the ceiling.
 */
public final class Snowflake implements AutoCloseable {
    public static final Duration DEFAULT_LEASE = Duration.ofSeconds(15);

    /** A burst may use this many milliseconds in advance, 4,096 ids each, before it must wait. */
    private static final long BURST_MS = 100;

    private static final long RETIRED = Long.MAX_VALUE - SnowflakeId.SEQUENCE_MASK - 1;
    private static final long NANOS_PER_MS = 1_000_000;
    private static final System.Logger LOG = System.getLogger(Snowflake.class.getName());

    private final WorkerStore store;
    private final int dataCenter;
    private final Duration lease;
    private final InstantSource wallClock;
    private final LongSupplier nanoClock;
    private final Thread renewer;
    private volatile Grant grant;
    private boolean closed;

    /**
     * Permission to issue ids up to a ceiling.
     *
     * @param last the time and sequence of the latest id under this claim
     */
    private record Grant(
            Claim claim, AtomicLong last, long startMs, long startNanos, long ceilingMs) {
        long timeAt(long nanos) {
            return startMs + (nanos - startNanos) / NANOS_PER_MS;
        }
    }

    /** Leases a worker number, and keeps renewing the lease until closed. */
    public static Snowflake start(WorkerStore store, int dataCenter) {
        return start(store, dataCenter, DEFAULT_LEASE, InstantSource.system());
    }

    public static Snowflake start(
            WorkerStore store, int dataCenter, Duration lease, InstantSource wallClock) {
        var ids = new Snowflake(store, dataCenter, lease, wallClock, System::nanoTime);
        ids.renewer.start();
        return ids;
    }

    Snowflake(
            WorkerStore store,
            int dataCenter,
            Duration lease,
            InstantSource wallClock,
            LongSupplier nanoClock) {
        if (dataCenter < 0 || dataCenter >= SnowflakeId.DATA_CENTERS) {
            throw new IllegalArgumentException(
                    "The data centre must be 0 to 31, not " + dataCenter);
        }
        if (lease.compareTo(Duration.ofSeconds(1)) < 0) {
            throw new IllegalArgumentException("The lease must be a second or more, not " + lease);
        }
        this.store = store;
        this.dataCenter = dataCenter;
        this.lease = lease;
        this.wallClock = wallClock;
        this.nanoClock = nanoClock;
        this.grant = claimWorker();
        this.renewer = Thread.ofPlatform().daemon().name("id-lease").unstarted(this::keepLease);
    }

    /**
     * A positive id, greater than the earlier ones under the same worker number.
     *
     * @throws IdsUnavailableException while the lease has lapsed
     */
    public long nextId() {
        while (true) {
            Grant held = grant;
            long now = held.timeAt(nanoClock.getAsLong());
            long last = held.last().get();
            // The sequence runs on from one millisecond to the next instead of restarting, so the
            // low bits take every value in turn however rarely ids are drawn.
            long sequence = (last + 1) & SnowflakeId.SEQUENCE_MASK;
            long next = Math.max(last + 1, (now << SnowflakeId.SEQUENCE_BITS) | sequence);
            long time = next >>> SnowflakeId.SEQUENCE_BITS;
            if (time > held.ceilingMs()) {
                if (held.equals(grant)) {
                    throw new IdsUnavailableException(
                            "The lease of worker " + held.claim().worker() + " has ended");
                }
            } else if (time > now + BURST_MS) {
                LockSupport.parkNanos(NANOS_PER_MS);
            } else if (held.last().compareAndSet(last, next)) {
                return SnowflakeId.compose(time, dataCenter, held.claim().worker(), (int) sequence);
            }
        }
    }

    /** Stops issuing and frees the worker number. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        notifyAll();
        Grant held = grant;
        try {
            store.release(
                    held.claim(), held.last().getAndSet(RETIRED) >>> SnowflakeId.SEQUENCE_BITS);
        } catch (IdsUnavailableException e) {
            LOG.log(
                    Level.WARNING,
                    "The worker number stays leased until it expires: {0}",
                    e.getMessage());
        }
    }

    synchronized void renew() {
        Grant held = grant;
        long nanos = nanoClock.getAsLong();
        grant =
                extend(held.claim(), held.last(), held.timeAt(nanos), nanos)
                        .orElseGet(this::claimWorker);
    }

    private Grant claimWorker() {
        Claim claim = store.claim(dataCenter, lease);
        long inherited = claim.inheritedCeilingMs();
        var last =
                new AtomicLong(
                        (inherited << SnowflakeId.SEQUENCE_BITS) | SnowflakeId.SEQUENCE_MASK);
        return extend(claim, last, inherited + 1, nanoClock.getAsLong())
                .orElseThrow(() ->
                        new IdsUnavailableException(
                                "Lost worker " + claim.worker() + " before its first use"));
    }

    private Optional<Grant> extend(Claim claim, AtomicLong last, long notBeforeMs, long nanos) {
        long startMs = Math.max(wallClock.millis(), notBeforeMs);
        long ceilingMs = startMs + lease.toMillis();
        if (startMs < SnowflakeId.EPOCH.toEpochMilli()
                || ceilingMs > SnowflakeId.END.toEpochMilli()) {
            throw new IdsUnavailableException(
                    "The time is %s, and ids hold only %s to %s"
                            .formatted(
                                    Instant.ofEpochMilli(startMs),
                                    SnowflakeId.EPOCH,
                                    SnowflakeId.END));
        }
        return store.extend(claim, ceilingMs, lease)
                ? Optional.of(new Grant(claim, last, startMs, nanos, ceilingMs))
                : Optional.empty();
    }

    private synchronized void keepLease() {
        boolean failing = false;
        try {
            while (!closed) {
                wait(lease.toMillis() / (failing ? 30 : 5));
                failing = !closed && !tryRenew(failing);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean tryRenew(boolean alreadyReported) {
        try {
            renew();
            return true;
        } catch (RuntimeException e) {
            LOG.log(
                    alreadyReported ? Level.DEBUG : Level.WARNING,
                    "Renewal failed: {0}",
                    e.getMessage());
            return false;
        }
    }
}
