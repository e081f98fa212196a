package dev.cartwheel.id;

import dev.cartwheel.id.SegmentStore.Segment;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Issues the numbers of a central counter from memory. A background thread keeps two segments in
 * reserve, and segments grow with demand, so callers do not wait for the store.
 *
 * <p>Use a counter in one form only: its sequential and shuffled ids could meet.
 */
public final class CentralIds implements AutoCloseable {
    private static final int LARGEST_SEGMENT = 1 << 28;
    private static final Duration SEGMENT_LIFE = Duration.ofSeconds(30);
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final Duration BETWEEN_RETRIES = Duration.ofMillis(200);
    private static final System.Logger LOG = System.getLogger(CentralIds.class.getName());

    private final SegmentStore store;
    private final @Nullable Shuffle shuffle;
    private final int smallestSegment;
    private final BlockingQueue<Segment> reserve = new ArrayBlockingQueue<>(1);
    private final ReentrantLock switching = new ReentrantLock();
    private final Thread prefetcher;
    private volatile InUse inUse;
    private volatile int nextSize;
    private volatile boolean closed;

    private record InUse(AtomicLong next, long last, long size, long sinceNanos) {
        InUse(Segment segment) {
            this(
                    new AtomicLong(segment.first()),
                    segment.last(),
                    segment.last() - segment.first() + 1,
                    System.nanoTime());
        }
    }

    /**
     * Ids that count up from 1, with gaps between segments.
     *
     * @param smallestSegment about three times this many ids are skipped at each restart
     */
    public static CentralIds sequential(SegmentStore store, int smallestSegment) {
        return new CentralIds(store, smallestSegment, null);
    }

    /** Ids spread over all positive longs, which do not tell how many were issued. */
    public static CentralIds shuffled(SegmentStore store, int smallestSegment) {
        return new CentralIds(store, smallestSegment, new Shuffle(store.shuffleKey()));
    }

    private CentralIds(SegmentStore store, int smallestSegment, @Nullable Shuffle shuffle) {
        if (smallestSegment < 1 || smallestSegment > LARGEST_SEGMENT) {
            throw new IllegalArgumentException(
                    "A segment must hold 1 to " + LARGEST_SEGMENT + " ids, not " + smallestSegment);
        }
        this.store = store;
        this.shuffle = shuffle;
        this.smallestSegment = smallestSegment;
        this.nextSize = smallestSegment;
        this.inUse = new InUse(store.take(smallestSegment));
        this.prefetcher = Thread.ofPlatform().daemon().name("id-prefetch").start(this::prefetch);
    }

    /**
     * @throws IdsUnavailableException if the reserve is used up and the store gives no more
     */
    public long nextId() {
        while (true) {
            InUse segment = inUse;
            long number = segment.next().getAndIncrement();
            if (number <= segment.last()) {
                return shuffle == null ? number : shuffle.apply(number);
            }
            replace(segment);
        }
    }

    /** Stops prefetching. What is left of the segments is never handed out again. */
    @Override
    public void close() {
        closed = true;
        prefetcher.interrupt();
    }

    private void replace(InUse spent) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            if (!switching.tryLock(PATIENCE.toNanos(), TimeUnit.NANOSECONDS)) {
                throw usedUp();
            }
            try {
                if (inUse.equals(spent)) {
                    nextSize = sizeAfter(spent);
                    Segment next = reserve.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                    if (next == null) {
                        throw usedUp();
                    }
                    inUse = new InUse(next);
                }
            } finally {
                switching.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IdsUnavailableException("Interrupted while waiting for a segment", e);
        }
    }

    /**
     * Enough to last {@link #SEGMENT_LIFE} at the latest rate; one short burst counts for little.
     */
    private int sizeAfter(InUse spent) {
        double growth = SEGMENT_LIFE.toNanos() / (System.nanoTime() - spent.sinceNanos() + 1.0);
        return Math.clamp(
                (long) (spent.size() * Math.min(growth, 16)), smallestSegment, LARGEST_SEGMENT);
    }

    private static IdsUnavailableException usedUp() {
        return new IdsUnavailableException(
                "The ids in reserve are used up, and the store gives no more");
    }

    private void prefetch() {
        boolean failing = false;
        try {
            while (!closed) {
                try {
                    reserve.put(store.take(nextSize));
                    failing = false;
                } catch (RuntimeException e) {
                    LOG.log(
                            failing || closed ? Level.DEBUG : Level.WARNING,
                            "Prefetching failed: {0}",
                            e.getMessage());
                    failing = true;
                    Thread.sleep(BETWEEN_RETRIES);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
