package dev.cartwheel.orders.catalog;

import dev.cartwheel.id.Bypass;
import dev.cartwheel.store.Loop;
import dev.cartwheel.store.Loops;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.redisson.api.RBatch;
import org.redisson.api.RFuture;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectMapper;

/**
 * The cache in Redis, and its locks. Nothing here decides what is true, and with Redis away it is
 * an empty cache whose locks are all free.
 */
final class SharedCache {
    private static final Duration LIFE = Duration.ofMinutes(30);
    private static final Duration LOCK_LEASE = Duration.ofSeconds(1);
    private static final Duration SECOND_EVICTION = Duration.ofMillis(500);
    private static final int MOST_PENDING_EVICTIONS = 1000;

    /** Locks belong to the client and this number; only the loader's thread takes them. */
    private static final long OWNER = 0;

    private static final ObjectMapper JSON = new ObjectMapper();

    private final RedissonClient redis;
    private final String prefix;
    private final Bypass bypass;
    private final BlockingQueue<Eviction> pending =
            new ArrayBlockingQueue<>(MOST_PENDING_EVICTIONS);
    private final Loop evictor;

    private record Eviction(List<String> skus, long dueNanos) {}

    SharedCache(RedissonClient redis, String identity, Loops loops) {
        this.redis = redis;
        this.prefix = "cartwheel:catalog:" + identity;
        this.bypass =
                new Bypass("Redis, for the catalogue", () -> redis.getBucket(prefix).isExists());
        this.evictor = loops.add("catalog-evict", this::evictAgain);
    }

    Map<String, Snapshot> get(Collection<String> skus) {
        String[] keys = keysOf(skus);
        Map<String, String> values =
                bypass.call(() -> redis.getBuckets().<String>get(keys)).orElse(Map.of());
        Map<String, Snapshot> found = new HashMap<>();
        for (String sku : skus) {
            Optional.ofNullable(values.get(keyOf(sku)))
                    .flatMap(SharedCache::decode)
                    .ifPresent(snapshot -> found.put(sku, snapshot));
        }
        return found;
    }

    void put(List<Sku> skus, long version) {
        bypass.run(() -> {
            RBatch batch = redis.createBatch();
            for (Sku sku : skus) {
                String value = JSON.valueToTree(new Snapshot(sku, version)).toString();
                var _ = batch.getBucket(keyOf(sku.sku())).setAsync(value, lifeWithJitter());
            }
            batch.execute();
        });
    }

    /** Those of the SKUs that no other instance is loading. */
    List<String> tryLock(List<String> skus) {
        return bypass.call(
                        () -> {
                            List<RFuture<Boolean>> tries =
                                    skus.stream()
                                            .map(sku ->
                                                    lockOf(sku)
                                                            .tryLockAsync(
                                                                    0,
                                                                    LOCK_LEASE.toMillis(),
                                                                    TimeUnit.MILLISECONDS,
                                                                    OWNER))
                                            .toList();
                            return IntStream.range(0, skus.size())
                                    .filter(i -> tries.get(i).toCompletableFuture().join())
                                    .mapToObj(skus::get)
                                    .toList();
                        })
                .orElse(skus);
    }

    /** Does not wait: a lock that has lapsed or vanished needs no unlocking. */
    void unlock(List<String> skus) {
        bypass.run(() ->
                skus.forEach(sku -> {
                    var _ = lockOf(sku).unlockAsync(OWNER);
                }));
    }

    /** Evicts now, and again once a load that began before the write has stored its old value. */
    void evictTwice(List<String> skus) {
        evict(skus);
        if (pending.offer(new Eviction(skus, System.nanoTime() + SECOND_EVICTION.toNanos()))) {
            evictor.wake();
        }
    }

    private Duration evictAgain() {
        Eviction next = pending.peek();
        if (next == null) {
            return Loops.UNTIL_WOKEN;
        }
        long restNanos = next.dueNanos() - System.nanoTime();
        if (restNanos <= 0) {
            evict(pending.remove().skus());
        }
        return Duration.ofNanos(restNanos);
    }

    private void evict(List<String> skus) {
        bypass.run(() -> redis.getKeys().unlink(keysOf(skus)));
    }

    private RLock lockOf(String sku) {
        return redis.getLock(prefix + ":lock:" + sku);
    }

    private String keyOf(String sku) {
        return prefix + ":sku:" + sku;
    }

    private String[] keysOf(Collection<String> skus) {
        return skus.stream().map(this::keyOf).toArray(String[]::new);
    }

    /** So that what was loaded together does not expire together. */
    private static Duration lifeWithJitter() {
        return LIFE.plusSeconds(ThreadLocalRandom.current().nextLong(LIFE.toSeconds() / 5));
    }

    private static Optional<Snapshot> decode(String value) {
        try {
            return Optional.ofNullable(JSON.readValue(value, Snapshot.class));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }
}
