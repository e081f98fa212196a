package dev.cartwheel.id;

import java.time.Instant;

/**
 * The parts of an id. From the top: a zero bit, 41 bits of milliseconds since {@link #EPOCH}, 5 of
 * data centre, 5 of worker and 12 of sequence.
 */
public record SnowflakeId(Instant time, int dataCenter, int worker, int sequence) {
    public static final Instant EPOCH = Instant.parse("2026-01-01T00:00:00Z");

    /** The last millisecond that fits, in September 2095. */
    public static final Instant END = EPOCH.plusMillis((1L << 41) - 1);

    public static final int DATA_CENTERS = 32;
    public static final int WORKERS = 32;

    static final int SEQUENCE_BITS = 12;
    static final int SEQUENCE_MASK = (1 << SEQUENCE_BITS) - 1;

    private static final int WORKER_SHIFT = SEQUENCE_BITS;
    private static final int DATA_CENTER_SHIFT = WORKER_SHIFT + 5;
    private static final int TIME_SHIFT = DATA_CENTER_SHIFT + 5;
    private static final long EPOCH_MS = EPOCH.toEpochMilli();

    public static SnowflakeId parse(long id) {
        if (id < 0) {
            throw new IllegalArgumentException("An id is never negative: " + id);
        }
        return new SnowflakeId(
                EPOCH.plusMillis(id >>> TIME_SHIFT),
                (int) (id >>> DATA_CENTER_SHIFT) & (DATA_CENTERS - 1),
                (int) (id >>> WORKER_SHIFT) & (WORKERS - 1),
                (int) id & SEQUENCE_MASK);
    }

    /** No id issued at this time or later is lower, so a span of time is a range of ids. */
    public static long lowestAt(Instant time) {
        return compose(time.toEpochMilli(), 0, 0, 0);
    }

    static long compose(long unixMs, int dataCenter, int worker, int sequence) {
        return ((unixMs - EPOCH_MS) << TIME_SHIFT)
                | ((long) dataCenter << DATA_CENTER_SHIFT)
                | ((long) worker << WORKER_SHIFT)
                | sequence;
    }
}
