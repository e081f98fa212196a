package dev.cartwheel.id;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.id.SegmentStore.Segment;
import dev.cartwheel.servers.FaultProxy;
import dev.cartwheel.servers.TestServers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** What every {@link SegmentStore} must do, alone and under {@link CentralIds}. */
abstract class SegmentStoreContract {
    final String name = UUID.randomUUID().toString();

    /** Each call gives what another process would have. */
    abstract SegmentStore open(DataSource database, String counter);

    final SegmentStore open() {
        return open(Tables.DATABASE, name);
    }

    @Test
    void segmentsFollowEachOtherFromOneAcrossInstances() {
        assertThat(open().take(10)).isEqualTo(new Segment(1, 10));
        assertThat(open().take(5)).isEqualTo(new Segment(11, 15));
    }

    @Test
    void countersAreIndependentAndEachKeepsItsOwnKey() {
        open().take(10);
        SegmentStore other = open(Tables.DATABASE, name + "-other");

        assertThat(other.take(1)).isEqualTo(new Segment(1, 1));
        assertThat(open().shuffleKey())
                .hasSize(16)
                .isEqualTo(open().shuffleKey())
                .isNotEqualTo(other.shuffleKey());
    }

    @Test
    void racingInstancesNeverShareANumber() {
        assertDisjoint(takeInParallel(() -> {}));
    }

    @Test
    void sequentialIdsCountUpThroughSegmentsAndAfterARestart() {
        long[] before;
        try (var ids = CentralIds.sequential(open(), 3)) {
            before = draw(ids, 1000);
        }
        assertThat(before).startsWith(1, 2, 3).isSorted().doesNotHaveDuplicates();
        try (var ids = CentralIds.sequential(open(), 3)) {
            assertThat(ids.nextId()).isGreaterThan(before[999]);
        }
    }

    @Test
    void shuffledIdsOfSeveralInstancesAndThreadsArePositiveAndDistinct() {
        try (var one = CentralIds.shuffled(open(), 2);
                var other = CentralIds.shuffled(open(), 2)) {
            long[] ids =
                    inParallel(thread -> draw(thread % 2 == 0 ? one : other, 50_000)).stream()
                            .flatMapToLong(Arrays::stream)
                            .sorted()
                            .toArray();

            assertThat(ids[0]).isGreaterThan(1_000_000);
            assertThat(Arrays.stream(ids).distinct().count()).isEqualTo(200_000);
        }
    }

    @Test
    void withoutMySqlTheReserveIsIssuedAndThenNothingUntilItReturns() {
        try (var link = FaultProxy.to(TestServers.mysql().port());
                var ids =
                        CentralIds.sequential(
                                open(Tables.connect(Tables.SCHEMA.through(link)), name), 10)) {
            var sql = new Sql(Tables.DATABASE, "watch");
            await().until(() ->
                    sql.first(
                                            row -> row.getLong(1),
                                            "SELECT id_floor FROM id_counter WHERE name = ?",
                                            name)
                                    .orElseThrow()
                            == 30);
            link.refuse();

            List<Long> issued = new ArrayList<>();
            assertThatThrownBy(() -> IntStream.range(0, 31).forEach(_ -> issued.add(ids.nextId())))
                    .isInstanceOf(IdsUnavailableException.class);
            // The reply to the last claim may have been cut off.
            assertThat(issued.size()).isIn(20, 30);

            link.restore();
            assertThat(ids.nextId()).isGreaterThan(30);
        }
    }

    @Test
    void aCounterStopsRatherThanOverflow() {
        SegmentStore store = open();
        Tables.sql("UPDATE id_counter SET id_floor = ? WHERE name = ?", (1L << 62) - 10, name);

        assertThat(store.take(10).last()).isEqualTo(1L << 62);
        assertThatThrownBy(() -> store.take(1)).hasMessageContaining("used up");
    }

    final List<Segment> takeInParallel(Runnable beforeEach) {
        return inParallel(
                        _ -> {
                            SegmentStore store = open();
                            return Stream.generate(
                                            () -> {
                                                beforeEach.run();
                                                return store.take(10);
                                            })
                                    .limit(15)
                                    .toList();
                        })
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    static void assertDisjoint(List<Segment> segments) {
        assertThat(
                        segments.stream()
                                .flatMapToLong(
                                        each -> LongStream.rangeClosed(each.first(), each.last())))
                .hasSize(600)
                .doesNotHaveDuplicates()
                .allMatch(number -> number > 0);
    }

    static long[] draw(CentralIds ids, int count) {
        return LongStream.generate(ids::nextId).limit(count).toArray();
    }

    private static <T> List<T> inParallel(IntFunction<T> work) {
        try (var threads = Executors.newFixedThreadPool(4)) {
            return IntStream.range(0, 4)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> work.apply(i), threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        }
    }
}
