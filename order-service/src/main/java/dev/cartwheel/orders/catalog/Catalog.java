package dev.cartwheel.orders.catalog;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cartwheel.messaging.wakeup.Wakeups;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.store.Loops;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.redisson.api.RedissonClient;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;

/**
 * Reads and writes SKUs. A read tries memory, the Bloom filter, Redis and MySQL, in that order.
 *
 * <p>Only MySQL is believed: a cached value counts while {@link ChangeFeed} knows of no later write
 * to it. So a change is in force on every instance within a second, and a new SKU at once, whatever
 * becomes of evictions and of Redis.
 */
@Component
@DependsOnDatabaseInitialization
public final class Catalog implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    private final SkuMapper mapper;
    private final SkuWriter writer;
    private final Cache<String, Snapshot> local;
    private final SkuFilter filter;
    private final SharedCache shared;
    private final ChangeFeed feed;
    private final Loader loader;
    private final Wakeups.Channel otherInstances;

    Catalog(
            SkuMapper mapper,
            SkuWriter writer,
            RedissonClient redis,
            Wakeups wakeups,
            Loops loops,
            @Value("${cartwheel.catalog.cached-skus:100000}") int cachedSkus) {
        this.mapper = mapper;
        this.writer = writer;
        this.local = Caffeine.newBuilder().maximumSize(cachedSkus).executor(Runnable::run).build();
        this.filter = new SkuFilter(mapper, loops);
        this.shared = new SharedCache(redis, mapper.identity(), loops);
        this.feed =
                new ChangeFeed(
                        mapper,
                        filter,
                        local::invalidate,
                        loops,
                        new GroupCommit.Limits(8192, 8192, PATIENCE));
        this.loader =
                new Loader(mapper, feed, local, shared, new GroupCommit.Limits(4096, 64, PATIENCE));
        this.otherInstances = wakeups.open("catalog", _ -> feed.checkSoon());
    }

    /** Those of the SKUs that exist now, each as it was less than a second ago. */
    public Map<String, Sku> find(Collection<String> skus) {
        feed.requireRecent();
        Map<String, Sku> found = lookUp(skus);
        return found.size() == skus.size() ? found : findFresh(skus);
    }

    /** The same, each as it is now: a request is not refused on an older value. */
    public Map<String, Sku> findFresh(Collection<String> skus) {
        feed.requireCurrent();
        return lookUp(skus);
    }

    @Override
    public void close() {
        loader.close();
        feed.close();
    }

    /** Whether the SKU is new. */
    boolean save(Sku sku) {
        boolean created = writer.save(sku);
        announce(List.of(sku.sku()));
        return created;
    }

    void saveAll(List<SkuFile.Entry> entries) {
        writer.saveAll(entries);
        // What a large import leaves in Redis is void by its version, and expires.
        announce(entries.stream().limit(1000).map(entry -> entry.sku().sku()).toList());
    }

    List<Sku> listAfter(String sku, int limit) {
        return mapper.after(sku, limit);
    }

    private void announce(List<String> skus) {
        otherInstances.tell(List.of());
        shared.evictTwice(skus);
        feed.check();
    }

    private Map<String, Sku> lookUp(Collection<String> skus) {
        Map<String, Sku> found = HashMap.newHashMap(skus.size());
        List<String> missed = new ArrayList<>();
        for (String sku : skus) {
            Snapshot cached = local.getIfPresent(sku);
            if (cached != null && feed.holds(sku, cached)) {
                collect(cached, found);
            } else if (filter.mayExist(sku)) {
                missed.add(sku);
            }
        }
        if (!missed.isEmpty()) {
            Map<String, Snapshot> loaded = loader.load(missed);
            missed.forEach(sku -> collect(requireNonNull(loaded.get(sku)), found));
        }
        return found;
    }

    private static void collect(Snapshot snapshot, Map<String, Sku> found) {
        Sku sku = snapshot.sku();
        if (sku != null) {
            found.put(sku.sku(), sku);
        }
    }
}
