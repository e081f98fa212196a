package dev.cartwheel.orders.catalog;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cartwheel.store.Attempts;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Reads and writes SKUs. A SKU is cached for half a second and its absence never, so a new SKU is
 * seen by every instance at once and a changed one within a second.
 */
@Component
public final class Catalog {
    private final SkuMapper mapper;

    /**
     * Asynchronous only because that kind of cache drops a load in progress when its key is
     * evicted.
     */
    private final AsyncCache<String, Sku> cache =
            Caffeine.newBuilder()
                    .maximumSize(100_000)
                    .expireAfterWrite(Duration.ofMillis(500))
                    .executor(Runnable::run)
                    .buildAsync();

    Catalog(SkuMapper mapper) {
        this.mapper = mapper;
    }

    /** Those of the SKUs that exist. */
    public Map<String, Sku> find(Collection<String> skus) {
        return cache.synchronous().getAll(skus, this::load);
    }

    /** The same, from MySQL: a request is not refused on a cached value. */
    public Map<String, Sku> findFresh(Collection<String> skus) {
        cache.synchronous().invalidateAll(skus);
        return find(skus);
    }

    /** Whether the SKU is new. */
    boolean save(Sku sku) {
        try {
            return Attempts.winningRaces(() -> mapper.save(sku)) == 1;
        } finally {
            cache.synchronous().invalidate(sku.sku());
        }
    }

    List<Sku> listAfter(String sku, int limit) {
        return mapper.after(sku, limit);
    }

    private Map<String, Sku> load(Set<? extends String> skus) {
        return mapper.find(skus).stream().collect(Collectors.toMap(Sku::sku, sku -> sku));
    }
}
