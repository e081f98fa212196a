package dev.cartwheel.orders.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import dev.cartwheel.store.GroupCommit;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * Fills the local cache from Redis, or else from MySQL with one loader for a SKU across all
 * instances. The misses of all waiting callers share each round trip.
 */
final class Loader implements AutoCloseable {
    private static final Duration LOCK_RETRY = Duration.ofMillis(5);

    /** Past this, the lock's holder may be dead, and loading twice is the lesser harm. */
    private static final Duration LOCK_PATIENCE = Duration.ofMillis(100);

    private final SkuMapper mapper;
    private final ChangeFeed feed;
    private final Cache<String, Snapshot> local;
    private final SharedCache shared;
    private final GroupCommit<List<String>, Map<String, Snapshot>> misses;

    Loader(
            SkuMapper mapper,
            ChangeFeed feed,
            Cache<String, Snapshot> local,
            SharedCache shared,
            GroupCommit.Limits limits) {
        this.mapper = mapper;
        this.feed = feed;
        this.local = local;
        this.shared = shared;
        this.misses = new GroupCommit<>("catalog-loader", limits, this::loadFor);
    }

    /** A snapshot of each of the SKUs, and perhaps of others. */
    Map<String, Snapshot> load(List<String> skus) {
        return misses.commit(skus);
    }

    @Override
    public void close() {
        misses.close();
    }

    private List<Map<String, Snapshot>> loadFor(List<List<String>> callers) {
        var round = new Round(callers.stream().flatMap(List::stream).distinct().toList());
        round.accept(local.getAllPresent(round.missing));
        round.acceptShared();
        long deadline = System.nanoTime() + LOCK_PATIENCE.toNanos();
        while (!round.missing.isEmpty() && System.nanoTime() - deadline < 0) {
            List<String> locked = shared.tryLock(List.copyOf(round.missing));
            if (locked.isEmpty()) {
                LockSupport.parkNanos(LOCK_RETRY.toNanos());
            }
            try {
                round.acceptShared();
                round.readMySql(locked);
            } finally {
                shared.unlock(locked);
            }
        }
        round.readMySql(List.copyOf(round.missing));
        local.putAll(round.found);
        return Collections.nCopies(callers.size(), round.found);
    }

    private final class Round {
        final Set<String> missing;
        final Map<String, Snapshot> found = new HashMap<>();

        Round(List<String> skus) {
            this.missing = new HashSet<>(skus);
        }

        void accept(Map<String, Snapshot> cached) {
            cached.forEach((sku, snapshot) -> {
                if (feed.holds(sku, snapshot)) {
                    settle(sku, snapshot);
                }
            });
        }

        void acceptShared() {
            if (!missing.isEmpty()) {
                accept(shared.get(missing));
            }
        }

        void readMySql(List<String> skus) {
            List<String> wanted = skus.stream().filter(missing::contains).toList();
            if (wanted.isEmpty()) {
                return;
            }
            // Taken before the read, so that a snapshot never claims more than it has seen.
            long version = feed.version();
            List<Sku> rows = mapper.find(wanted);
            wanted.forEach(sku -> settle(sku, new Snapshot(null, version)));
            rows.forEach(row -> settle(row.sku(), new Snapshot(row, version)));
            shared.put(rows, version);
        }

        private void settle(String sku, Snapshot snapshot) {
            missing.remove(sku);
            found.put(sku, snapshot);
        }
    }
}
