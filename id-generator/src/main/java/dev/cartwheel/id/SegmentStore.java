package dev.cartwheel.id;

/** A counter that hands out positive numbers in segments, none of them twice. */
public interface SegmentStore {
    /** The numbers from {@code first} to {@code last}, both included. */
    record Segment(long first, long last) {}

    /**
     * A segment above all that this counter has returned so far, to any caller.
     *
     * @throws IdsUnavailableException if none could be recorded as taken
     */
    Segment take(int size);

    /** Sixteen random bytes, the same for as long as the counter exists. */
    byte[] shuffleKey();
}
