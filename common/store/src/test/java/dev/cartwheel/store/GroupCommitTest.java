package dev.cartwheel.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.servers.FaultProxy;
import dev.cartwheel.web.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.dao.DataIntegrityViolationException;

class GroupCommitTest extends StoreTest {
    private final List<Integer> batchSizes = new CopyOnWriteArrayList<>();
    private final ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor();
    private GroupCommit<Note, Idempotent<Note>> notes;

    @Autowired Batches batches;

    record Note(String id, String body) {}

    @Mapper
    interface NoteMapper {
        @Insert("INSERT INTO note VALUES (#{id}, #{body})")
        void insert(Note note);
    }

    @BeforeEach
    void open() {
        sql.execute(
                "CREATE TABLE IF NOT EXISTS note (id VARCHAR(32) PRIMARY KEY, body VARCHAR(8))");
        sql.execute("DELETE FROM note");
        notes = committer(Duration.ofSeconds(30));
    }

    @AfterEach
    void close() {
        LINK.restore();
        notes.close();
        callers.close();
    }

    @Test
    void callersThatGatherDuringACommitShareTheNext() throws Exception {
        List<Future<Idempotent<Note>>> results =
                together(IntStream.range(0, 50).mapToObj(i -> new Note("n" + i, "b")).toList());

        for (int i = 0; i < 50; i++) {
            assertThat(results.get(i).get())
                    .isEqualTo(new Idempotent<>(new Note("n" + i, "b"), false));
        }
        assertThat(batchSizes).containsExactly(1, 50);
        assertThat(stored()).isEqualTo(51);
    }

    @Test
    void aBadMemberFailsAlone() throws Exception {
        var results =
                together(
                        List.of(
                                new Note("a", "fine"),
                                new Note("b", "far too long"),
                                new Note("c", "fine")));

        assertThat(results.get(0).get().replayed()).isFalse();
        assertThatThrownBy(results.get(1)::get)
                .hasCauseInstanceOf(DataIntegrityViolationException.class);
        assertThat(results.get(2).get().replayed()).isFalse();
        assertThat(stored()).isEqualTo(3);
    }

    @Test
    void aRepeatedKeyGetsWhatHoldsItWhetherStoredOrInTheSameBatch() throws Exception {
        notes.commit(new Note("old", "first"));

        var results =
                together(
                        List.of(
                                new Note("old", "second"),
                                new Note("new", "first"),
                                new Note("new", "second")));

        assertThat(results.get(0).get())
                .isEqualTo(new Idempotent<>(new Note("old", "first"), true));
        assertThat(results.get(1).get())
                .isEqualTo(new Idempotent<>(new Note("new", "first"), false));
        assertThat(results.get(2).get())
                .isEqualTo(new Idempotent<>(new Note("new", "first"), true));
    }

    @Test
    void twoInstancesRacingForTheSameKeysStoreEachOnce() throws Exception {
        try (var other = committer(Duration.ofSeconds(30))) {
            int fresh = 0;
            for (int round = 0; round < 10; round++) {
                List<Callable<Idempotent<Note>>> race = new ArrayList<>();
                for (int i = 0; i < 50; i++) {
                    var note = new Note(round + "-" + i, "b");
                    race.addAll(List.of(() -> notes.commit(note), () -> other.commit(note)));
                }
                Collections.shuffle(race, new Random(round));
                for (var result : callers.invokeAll(race)) {
                    fresh += result.get().replayed() ? 0 : 1;
                }
            }
            assertThat(fresh).isEqualTo(500).isEqualTo(stored());
        }
    }

    @Test
    void aCommitWhoseReplyIsLostAnswers503AndItsRetryFindsIt() {
        LINK.dropCommitReply("lost");

        assertUnavailable(() -> notes.commit(new Note("lost", "first")), "store-unavailable");
        assertThat(notes.commit(new Note("lost", "retry")))
                .isEqualTo(new Idempotent<>(new Note("lost", "first"), true));
    }

    @Test
    void aFullQueueRefusesAtOnce() {
        var held = holdTheWriter();
        IntStream.range(0, 64)
                .forEach(i -> callers.execute(() -> notes.commit(new Note("n" + i, "b"))));
        await().until(() -> notes.waiting() == 64);

        assertUnavailable(() -> notes.commit(new Note("extra", "b")), "overloaded");
        held.release();
    }

    @Test
    void workWhoseCallerGaveUpIsNotStoredLater() {
        notes.close();
        notes = committer(Duration.ofMillis(300));
        var held = holdTheWriter();

        assertUnavailable(() -> notes.commit(new Note("late", "b")), "store-unavailable");
        held.release();
        await().ignoreExceptions().until(() -> notes.commit(new Note("next", "b")) != null);

        assertThat(sql.queryForList("SELECT id FROM note", String.class))
                .containsExactly("blocker", "next");
    }

    private GroupCommit<Note, Idempotent<Note>> committer(Duration patience) {
        return new GroupCommit<>(
                "notes",
                new GroupCommit.Limits(64, 500, patience),
                batch -> {
                    batchSizes.add(batch.size());
                    return Idempotent.insertOnce(
                            batch,
                            Note::id,
                            fresh ->
                                    transactions.executeWithoutResult(_ ->
                                            batches.run(
                                                    NoteMapper.class, fresh, NoteMapper::insert)),
                            keys ->
                                    sql
                                            .query(
                                                    "SELECT * FROM note",
                                                    (row, _) ->
                                                            new Note(
                                                                    row.getString(1),
                                                                    row.getString(2)))
                                            .stream()
                                            .filter(note -> keys.contains(note.id()))
                                            .toList());
                });
    }

    private FaultProxy.CommitFault holdTheWriter() {
        var held = LINK.holdCommit("blocker");
        var _ = callers.submit(() -> notes.commit(new Note("blocker", "b")));
        await().until(held::hasStruck);
        return held;
    }

    /** Makes the notes one batch, in this order. */
    private List<Future<Idempotent<Note>>> together(List<Note> batch) {
        var held = holdTheWriter();
        List<Future<Idempotent<Note>>> results = new ArrayList<>();
        for (Note note : batch) {
            results.add(callers.submit(() -> notes.commit(note)));
            await().pollInterval(Duration.ofMillis(1))
                    .until(() -> notes.waiting() == results.size());
        }
        held.release();
        return results;
    }

    private int stored() {
        return sql.queryForObject("SELECT COUNT(*) FROM note", Integer.class);
    }

    private static void assertUnavailable(Runnable call, String code) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        Problem.class,
                        problem -> {
                            assertThat(problem.status()).isEqualTo(503);
                            assertThat(problem.code()).isEqualTo(code);
                        });
    }
}
