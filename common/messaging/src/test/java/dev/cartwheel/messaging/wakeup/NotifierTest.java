package dev.cartwheel.messaging.wakeup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.servers.FaultProxy;
import dev.cartwheel.servers.TestServers;
import dev.cartwheel.store.Loops;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;

class NotifierTest {
    private static final Duration NEVER = Duration.ofHours(1);

    private final Map<Long, String> settled = new ConcurrentHashMap<>();
    private final Set<Long> lookedFor = ConcurrentHashMap.newKeySet();
    private final Loops loops = new Loops();
    private final FaultProxy link = FaultProxy.to(TestServers.redis().port());
    private final RedissonClient redis = connect();

    @AfterEach
    void stop() {
        loops.stop();
        redis.shutdown();
        link.close();
    }

    @Test
    void aHintFromAnotherInstanceWakesAWaiterAlsoAfterRedisWasAway() {
        link.refuse();
        Notifier<String> waiting = instance(NEVER);
        Notifier<String> settling = instance(NEVER);
        loops.start();

        for (long id = 1; id <= 2; id++) {
            List<Long> ids = List.of(id);
            var outcome = waitOn(waiting, id);
            settled.put(id, "done");
            link.restore();
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> {
                        settling.changed(ids);
                        return outcome.isDone();
                    });
            assertThat(outcome.join()).contains("done");
            link.refuse();
        }
    }

    @Test
    void withRedisDownPollingFindsIt() {
        link.refuse();
        Notifier<String> notifier = instance(Duration.ofMillis(50));
        loops.start();
        var outcome = waitOn(notifier, 1);

        settled.put(1L, "done");

        assertThat(outcome.join()).contains("done");
    }

    @Test
    void whatSettledBeforeTheWaitIsFoundAndWhatNeverSettlesTimesOut() {
        Notifier<String> notifier = instance(NEVER);
        loops.start();
        settled.put(1L, "done");

        assertThat(notifier.await(1, Duration.ofSeconds(30))).contains("done");
        assertThat(notifier.await(2, Duration.ofMillis(20))).isEmpty();
    }

    private CompletableFuture<Optional<String>> waitOn(Notifier<String> notifier, long id) {
        var outcome =
                CompletableFuture.supplyAsync(
                        () -> notifier.await(id, Duration.ofSeconds(90)),
                        Thread::startVirtualThread);
        await().until(() -> lookedFor.contains(id));
        return outcome;
    }

    private Notifier<String> instance(Duration poll) {
        return new Notifier<>(
                "things",
                poll,
                new Wakeups(redis, loops, "test"),
                loops,
                ids -> {
                    var found =
                            ids.stream()
                                    .filter(settled::containsKey)
                                    .collect(Collectors.toMap(id -> id, settled::get));
                    lookedFor.addAll(ids);
                    return found;
                });
    }

    private RedissonClient connect() {
        var settings = new DataRedisProperties();
        settings.setHost("127.0.0.1");
        settings.setPort(link.port());
        settings.setPassword(TestServers.redis().password());
        return new RedisConfiguration().redisson(settings);
    }
}
