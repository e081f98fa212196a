package dev.cartwheel.id;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.id.SegmentStore.Segment;
import dev.cartwheel.servers.Redis;
import dev.cartwheel.servers.TestServers;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.redisson.Redisson;
import org.redisson.api.RBucket;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;

class RedisSegmentStoreTest extends SegmentStoreContract {
    private static final Redis SERVER = TestServers.redis();
    private static final RedissonClient REDIS = connect();

    private final RBucket<String> counter =
            REDIS.getBucket("cartwheel:ids:" + name, StringCodec.INSTANCE);

    /** With a time-out beyond a caller's patience, so that waiting for it fails the test. */
    private static RedissonClient connect() {
        var config = new Config().setPassword(SERVER.password()).setThreads(1).setNettyThreads(1);
        config.useSingleServer()
                .setAddress("redis://" + SERVER.address())
                .setConnectionMinimumIdleSize(1)
                .setRetryAttempts(0)
                .setTimeout(5_000);
        return Redisson.create(config);
    }

    @AfterAll
    static void disconnect() {
        REDIS.shutdown();
    }

    @Override
    SegmentStore open(DataSource database, String counter) {
        return new RedisSegmentStore(REDIS, new MySqlSegmentStore(database, counter));
    }

    @Test
    void redisSaysWhereASegmentStarts() {
        counter.set("500");

        assertThat(open().take(10)).isEqualTo(new Segment(501, 510));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "10",
                "25",
                "-9223372036854775808",
                "4611686018427387000",
                "9223372036854775807",
                "text"
            })
    void aWrongCounterIsOverruled(String wrong) {
        SegmentStore store = open();
        store.take(30);
        counter.set(wrong);

        assertThat(store.take(10)).isEqualTo(new Segment(31, 40));
    }

    @Test
    void racingInstancesShareNoNumberWhileRedisIsEmptiedAndRolledBack() {
        var turn = new AtomicInteger();
        assertDisjoint(
                takeInParallel(() -> {
                    switch (turn.incrementAndGet() % 5) {
                        case 0 -> REDIS.getKeys().flushall();
                        case 2 -> counter.set(String.valueOf(turn.get() * 5));
                        default -> {}
                    }
                }));
    }

    @Test
    void idsGoOnWhileRedisIsFrozenOrDownAndItIsUsedAgainAfterwards() {
        SegmentStore store = open();
        try (var ids = CentralIds.sequential(store, 1)) {
            SERVER.pause();
            long[] frozen = draw(ids, 1000);
            SERVER.resume();
            SERVER.kill();
            long[] down = draw(ids, 100_000);

            assertThat(LongStream.concat(Arrays.stream(frozen), Arrays.stream(down)).toArray())
                    .isEqualTo(LongStream.rangeClosed(1, 101_000).toArray());
        } finally {
            SERVER.kill();
            SERVER.start();
        }
        await().atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .until(() -> String.valueOf(store.take(1).last()).equals(counter.get()));
    }
}
