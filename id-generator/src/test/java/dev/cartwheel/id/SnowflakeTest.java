package dev.cartwheel.id;

import static dev.cartwheel.id.Tables.sql;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.servers.FaultProxy;
import dev.cartwheel.servers.TestServers;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnowflakeTest {
    private static final Duration LEASE = Duration.ofSeconds(15);
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
    private static final WorkerStore STORE = new MySqlWorkerStore(Tables.DATABASE);

    /** A process whose clocks move, and whose lease is renewed, only when the test says so. */
    private static final class Node {
        Instant wall;
        long nanos;
        final Snowflake ids;

        Node(Instant wall) {
            this.wall = wall;
            this.ids = new Snowflake(STORE, 3, LEASE, () -> this.wall, () -> nanos);
        }

        void pass(Duration time) {
            wall = wall.plus(time);
            nanos += time.toNanos();
        }

        List<Long> draw(int count) {
            return LongStream.range(0, count).map(_ -> ids.nextId()).boxed().toList();
        }
    }

    @BeforeEach
    void forgetWorkers() {
        sql("DELETE FROM id_worker");
    }

    @Test
    void anIdHoldsItsTimeDataCentreAndWorker() {
        new Node(NOW);
        long id = new Node(NOW).ids.nextId();

        assertThat(SnowflakeId.parse(id)).isEqualTo(new SnowflakeId(NOW, 3, 1, 0));
        assertThat(id).isEqualTo(((365L * 86_400_000) << 22) + (3 << 17) + (1 << 12));
    }

    @Test
    void manyThreadsOnManyGeneratorsNeverRepeat() throws Exception {
        try (var first = Snowflake.start(STORE, 0);
                var second = Snowflake.start(STORE, 0);
                var threads = Executors.newFixedThreadPool(8)) {
            List<Callable<long[]>> draws = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                Snowflake ids = i % 2 == 0 ? first : second;
                draws.add(() -> LongStream.generate(ids::nextId).limit(300_000).toArray());
            }
            LongStream all = LongStream.empty();
            for (Future<long[]> drawn : threads.invokeAll(draws)) {
                assertThat(drawn.get()).isSorted();
                all = LongStream.concat(all, Arrays.stream(drawn.get()));
            }
            assertThat(all.sorted().distinct().count()).isEqualTo(2_400_000);
        }
    }

    @Test
    void generatorsStartedTogetherGetDifferentWorkers() {
        var workers =
                IntStream.range(0, 32)
                        .parallel()
                        .mapToObj(_ -> new Node(NOW))
                        .map(node -> SnowflakeId.parse(node.ids.nextId()).worker())
                        .toList();

        assertThat(workers).doesNotHaveDuplicates();
        assertThatThrownBy(() -> new Node(NOW)).hasMessageContaining("All 32 worker numbers");
    }

    @Test
    void lowBitsSpreadEvenlyAtOneIdEveryFewMilliseconds() {
        var node = new Node(NOW);
        var perShard =
                IntStream.range(0, 1600)
                        .peek(_ -> node.pass(Duration.ofMillis(7)))
                        .mapToObj(_ -> node.ids.nextId() % 16)
                        .collect(groupingBy(shard -> shard, counting()));

        assertThat(perShard.values()).hasSize(16).containsOnly(100L);
    }

    @Test
    void aClockSteppingBackIsRiddenOut() {
        var node = new Node(NOW);
        List<Long> drawn = new ArrayList<>(node.draw(10_000));
        for (int renewal = 0; renewal < 10; renewal++) {
            node.pass(Duration.ofSeconds(3));
            node.wall = node.wall.minusSeconds(renewal % 2 == 0 ? 2 : 3600);
            node.ids.renew();
            drawn.addAll(node.draw(10_000));
        }

        assertThat(drawn).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aRestartInThePastMovesToASpareWorkerAndTellsTheTruth() {
        long before = new Node(NOW).ids.nextId();
        expireLeases();

        SnowflakeId after = SnowflakeId.parse(new Node(NOW.minusSeconds(60)).ids.nextId());

        assertThat(after.worker()).isNotEqualTo(SnowflakeId.parse(before).worker());
        assertThat(after.time()).isEqualTo(NOW.minusSeconds(60));
    }

    @Test
    void restartsInThePastNeverRepeatOnceEveryWorkerHasBeenUsed() {
        List<Long> drawn = new ArrayList<>();
        for (int restart = 0; restart < 80; restart++) {
            var node = new Node(NOW);
            drawn.addAll(node.draw(5000));
            if (restart % 3 == 0) {
                node.ids.close();
            } else {
                expireLeases();
            }
        }

        assertThat(new HashSet<>(drawn)).hasSize(400_000);
    }

    @Test
    void aHolderFrozenPastItsLeaseStopsUntilItHasAnother() {
        var frozen = new Node(NOW);
        List<Long> drawn = new ArrayList<>(frozen.draw(100));
        frozen.pass(LEASE.plusMillis(1));
        expireLeases();
        onlyWorkerZeroIsFree();
        var successor = new Node(NOW);
        drawn.addAll(successor.draw(100));

        assertThatThrownBy(frozen.ids::nextId).isInstanceOf(IdsUnavailableException.class);
        assertThatThrownBy(frozen.ids::renew).isInstanceOf(IdsUnavailableException.class);
        sql("UPDATE id_worker SET leased_until = DEFAULT WHERE worker = 9");
        frozen.ids.renew();
        drawn.addAll(frozen.draw(100));

        assertThat(drawn).doesNotHaveDuplicates();
        assertThat(SnowflakeId.parse(drawn.getLast()).worker()).isEqualTo(9);
    }

    @Test
    void aHolderThatMissesItsOwnPauseStillCannotMeetItsSuccessor() {
        var suspended = new Node(NOW);
        expireLeases();
        onlyWorkerZeroIsFree();
        long successorsFirst = new Node(NOW).ids.nextId();

        suspended.pass(LEASE);

        assertThat(SnowflakeId.parse(successorsFirst).worker()).isZero();
        assertThat(suspended.ids.nextId()).isLessThan(successorsFirst);
    }

    @Test
    void itStopsWhileTheDatabaseIsAwayAndResumesByItself() {
        try (var proxy = FaultProxy.to(TestServers.mysql().port())) {
            var database = Tables.connect(Tables.SCHEMA.through(proxy));
            try (var ids =
                    Snowflake.start(
                            new MySqlWorkerStore(database),
                            0,
                            Duration.ofSeconds(2),
                            InstantSource.system())) {
                long before = await().ignoreExceptions().until(ids::nextId, id -> id > 0);
                proxy.refuse();
                await().untilAsserted(() ->
                        assertThatThrownBy(ids::nextId)
                                .isInstanceOf(IdsUnavailableException.class));
                proxy.restore();
                await().ignoreExceptions()
                        .untilAsserted(() -> assertThat(ids.nextId()).isGreaterThan(before));
            }
        }
    }

    @Test
    void aClosedGeneratorIssuesNothing() {
        var node = new Node(NOW);
        node.ids.close();

        assertThatThrownBy(node.ids::nextId).isInstanceOf(IdsUnavailableException.class);
    }

    @Test
    void thirtyYearsOnIdsArePositiveAndDecode() {
        Instant later = Instant.parse("2057-01-01T00:00:00Z");
        long id = new Node(later).ids.nextId();

        assertThat(id).isPositive();
        assertThat(SnowflakeId.parse(id).time()).isEqualTo(later);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1970-01-02T00:00:00Z", "2095-09-08T00:00:00Z"})
    void aTimeThatDoesNotFitIsRefused(Instant time) {
        assertThatThrownBy(() -> new Node(time))
                .isInstanceOf(IdsUnavailableException.class)
                .hasMessageContaining("2095-09-07");
    }

    private static void expireLeases() {
        sql("UPDATE id_worker SET leased_until = DEFAULT");
    }

    private static void onlyWorkerZeroIsFree() {
        sql("UPDATE id_worker SET leased_until = '2999-01-01' WHERE worker > 0");
    }
}
