package dev.cartwheel.orders.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.servers.TestServers;
import dev.cartwheel.store.Loops;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;

/**
 * Two instances' views of one Redis. A slow call is bypassed, so each test repeats until one is
 * not.
 */
class SharedCacheTest {
    private final RedissonClient oneClient = connect();
    private final RedissonClient otherClient = connect();
    private final Loops loops = new Loops();
    private final SharedCache one = new SharedCache(oneClient, "test", loops);
    private final SharedCache other = new SharedCache(otherClient, "test", loops);

    private static RedissonClient connect() {
        var config =
                new Config()
                        .setPassword(TestServers.redis().password())
                        .setCodec(StringCodec.INSTANCE)
                        .setThreads(1)
                        .setNettyThreads(1);
        config.useSingleServer()
                .setAddress("redis://" + TestServers.redis().address())
                .setConnectionMinimumIdleSize(1);
        return Redisson.create(config);
    }

    @AfterEach
    void close() {
        if (loops.isRunning()) loops.stop();
        oneClient.shutdown();
        otherClient.shutdown();
    }

    @Test
    void onlyOneInstanceLoadsASku() {
        await().untilAsserted(() -> {
            String contested = UUID.randomUUID().toString();
            String free = UUID.randomUUID().toString();

            assertThat(one.tryLock(List.of(contested))).containsExactly(contested);
            assertThat(other.tryLock(List.of(contested, free))).containsExactly(free);
        });
    }

    @Test
    void anOldValueStoredAfterTheEvictionIsEvictedAgain() {
        var old = new Sku("A", "Kettle", 1, "CNY", true);
        await().untilAsserted(() -> {
            one.evictTwice(List.of("A"));
            other.put(List.of(old), 3);
            assertThat(one.get(List.of("A", "B"))).isEqualTo(Map.of("A", new Snapshot(old, 3)));
        });

        loops.start();

        await().until(() -> oneClient.getKeys().countExists("cartwheel:catalog:test:sku:A") == 0);
    }
}
