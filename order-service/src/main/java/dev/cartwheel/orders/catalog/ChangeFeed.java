package dev.cartwheel.orders.catalog;

import com.google.common.util.concurrent.RateLimiter;
import dev.cartwheel.orders.catalog.SkuMapper.Change;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.store.Loop;
import dev.cartwheel.store.Loops;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;

/**
 * Follows the catalogue's writes in MySQL, and so knows which {@link Snapshot}s still hold. One
 * check serves every SKU and every caller that was waiting when it began.
 */
final class ChangeFeed implements AutoCloseable {
    /**
     * Nothing is answered from a check that began longer ago. This is the bound on a stale price.
     */
    private static final long TRUSTED_NANOS = Duration.ofMillis(800).toNanos();

    private static final Duration POLL = Duration.ofMillis(250);
    private static final int DEMANDED_CHECKS_A_SECOND = 50;

    /** After more changes than this at once, everything counts as changed. */
    private static final int MOST_CHANGES = 10_000;

    private static final int SLOTS = 1 << 16;

    private final SkuMapper mapper;
    private final SkuFilter filter;
    private final Consumer<String> evict;
    private final GroupCommit<Long, Long> demands;
    private final Loop poller;
    private final RateLimiter pace = RateLimiter.create(DEMANDED_CHECKS_A_SECOND);

    /** The latest version that wrote any of the SKUs that hash to each slot. */
    private final AtomicLongArray writtenAt = new AtomicLongArray(SLOTS);

    private volatile Check latest;

    private record Check(long version, long beganNanos) {}

    /**
     * @param evict frees what a cache keeps for a SKU that has changed
     */
    ChangeFeed(
            SkuMapper mapper,
            SkuFilter filter,
            Consumer<String> evict,
            Loops loops,
            GroupCommit.Limits limits) {
        this.mapper = mapper;
        this.filter = filter;
        this.evict = evict;
        long began = System.nanoTime();
        this.latest = new Check(skipToNewest(), began);
        this.demands = new GroupCommit<>("catalog-check", limits, this::checkFor);
        this.poller =
                loops.add(
                        "catalog-poll",
                        () -> {
                            check();
                            return POLL;
                        });
    }

    long version() {
        return latest.version();
    }

    boolean holds(String sku, Snapshot snapshot) {
        return snapshot.version() >= writtenAt.get(slotOf(sku));
    }

    /** Costs nothing while polling keeps up. */
    void requireRecent() {
        if (System.nanoTime() - latest.beganNanos() > TRUSTED_NANOS) {
            requireCurrent();
        }
    }

    /** Returns once every write committed before this call is known. */
    void requireCurrent() {
        var _ = demands.commit(System.nanoTime());
    }

    void checkSoon() {
        poller.wake();
    }

    synchronized void check() {
        long began = System.nanoTime();
        long version = latest.version();
        List<Change> changes = mapper.changesAfter(version, MOST_CHANGES + 1);
        if (changes.size() > MOST_CHANGES) {
            version = skipToNewest();
        } else {
            for (Change change : changes) {
                version = change.version();
                filter.add(change.sku());
                writtenAt.set(slotOf(change.sku()), version);
                evict.accept(change.sku());
            }
        }
        latest = new Check(version, began);
    }

    @Override
    public void close() {
        demands.close();
    }

    private long skipToNewest() {
        long version = mapper.version();
        filter.discard();
        for (int slot = 0; slot < SLOTS; slot++) {
            writtenAt.set(slot, version);
        }
        return version;
    }

    private List<Long> checkFor(List<Long> askedNanos) {
        long began = latest.beganNanos();
        if (askedNanos.stream().anyMatch(asked -> asked - began >= 0)) {
            pace.acquire();
            check();
        }
        return askedNanos;
    }

    private static int slotOf(String sku) {
        return (sku.hashCode() * 0x9E3779B9) >>> 16;
    }
}
