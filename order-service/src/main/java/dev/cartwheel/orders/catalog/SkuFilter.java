package dev.cartwheel.orders.catalog;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import dev.cartwheel.store.Loop;
import dev.cartwheel.store.Loops;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter of every SKU, up to the version that {@link ChangeFeed} has reached. It is built
 * aside and then swapped in, and while there is none any SKU may exist. It lives in this process,
 * so it costs no round trip and nothing that happens to Redis can take it away.
 */
final class SkuFilter {
    private static final double FALSE_POSITIVES = 1e-5;
    private static final int SMALLEST = 100_000;
    private static final int PAGE = 10_000;

    private final SkuMapper mapper;
    private final Loop builder;
    private volatile @Nullable Bits inUse;
    private @Nullable Bits underWay;

    private record Bits(BloomFilter<CharSequence> filter, AtomicLong room) {
        Bits(long capacity) {
            this(
                    BloomFilter.create(Funnels.unencodedCharsFunnel(), capacity, FALSE_POSITIVES),
                    new AtomicLong(capacity));
        }

        void add(String sku) {
            if (filter.put(sku)) {
                room.decrementAndGet();
            }
        }

        boolean isFull() {
            return room.get() < 0;
        }
    }

    SkuFilter(SkuMapper mapper, Loops loops) {
        this.mapper = mapper;
        this.builder = loops.add("catalog-filter", this::buildIfNeeded);
    }

    boolean mayExist(String sku) {
        Bits bits = inUse;
        return bits == null || bits.filter().mightContain(sku);
    }

    synchronized void add(String sku) {
        if (underWay != null) {
            underWay.add(sku);
        }
        Bits bits = inUse;
        if (bits != null) {
            bits.add(sku);
            if (bits.isFull()) {
                builder.wake();
            }
        }
    }

    /** For when SKUs were added that {@link #add} will not hear of. */
    synchronized void discard() {
        inUse = null;
        underWay = null;
        builder.wake();
    }

    private Duration buildIfNeeded() {
        Bits old = inUse;
        if (old != null && !old.isFull()) {
            return Loops.UNTIL_WOKEN;
        }
        var bits = new Bits(Math.max(SMALLEST, 2 * mapper.count()));
        // A SKU committed before this point is found by the scan; a later one comes through add.
        synchronized (this) {
            underWay = bits;
        }
        for (List<String> page = mapper.keysAfter("", PAGE);
                !page.isEmpty();
                page = mapper.keysAfter(page.getLast(), PAGE)) {
            page.forEach(bits::add);
        }
        synchronized (this) {
            inUse = underWay;
            underWay = null;
        }
        return Duration.ZERO;
    }
}
