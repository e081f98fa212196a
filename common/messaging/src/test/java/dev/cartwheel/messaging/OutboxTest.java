package dev.cartwheel.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.web.TraceContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class OutboxTest extends MessagingTest {
    @Test
    void anEventArrivesAsACloudEventWithItsTrace() {
        String trace = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
        commit(List.of(new Envelope<>(new Note("traced", "水壶 🚚"), new TraceContext(trace))));
        awaitReceived("traced", 1);

        var record =
                readAll(TOPIC).stream()
                        .filter(each -> Arrays.equals(each.key(), "traced".getBytes(UTF_8)))
                        .findFirst()
                        .orElseThrow();

        assertThat(new String(record.value(), UTF_8))
                .isEqualTo("{\"key\":\"traced\",\"text\":\"水壶 🚚\"}");
        assertThat(
                        Stream.of(
                                        "ce_specversion",
                                        "ce_type",
                                        "ce_source",
                                        "ce_schemaversion",
                                        "content-type",
                                        "traceparent")
                                .map(name -> CloudEvents.header(record, name)))
                .containsExactly(
                        "1.0", "note.written", "/cartwheel/notes", "1", "application/json", trace);
        assertThat(record.partition()).isEqualTo(Partition.hashOf("traced") % 6);
        assertThat(CloudEvents.header(record, "ce_id")).containsOnlyDigits();
        assertThat(Instant.parse(CloudEvents.header(record, "ce_time"))).isBefore(Instant.now());
    }

    @Test
    void aRolledBackEventIsNeverSent() {
        transactions.executeWithoutResult(transaction -> {
            outbox.add(notes("undone", 5));
            transaction.setRollbackOnly();
        });
        commit(notes("after-undone", 50));

        awaitReceived("after-undone", 50);
        assertThat(received("undone")).isZero();
    }

    @Test
    void aDelayedEventWaitsForItsTimeAndHoldsUpNoOther() {
        Instant due = Instant.now().plusSeconds(2);
        transactions.executeWithoutResult(
                _ -> outbox.addDelayed(notes("far", 1), due.plusSeconds(3600)));
        transactions.executeWithoutResult(_ -> outbox.addDelayed(notes("near", 1), due));
        commit(notes("now", 1));

        awaitReceived("now", 1);
        awaitReceived("near", 1);
        assertThat(readAll(TOPIC))
                .filteredOn(record -> Arrays.equals(record.key(), "near0".getBytes(UTF_8)))
                .singleElement()
                .satisfies(record ->
                        assertThat(record.timestamp()).isGreaterThanOrEqualTo(due.toEpochMilli()));
        assertThat(received("far")).isZero();
    }

    @Test
    void anEventThatCommitsAfterAThousandLaterOnesStillArrives() {
        var held = LINK.holdCommit("straggler");
        var straggler =
                CompletableFuture.runAsync(
                        () -> commit(notes("straggler", 1)), Thread::startVirtualThread);
        await().until(held::hasStruck);
        commit(notes("overtaker", 1000));
        awaitReceived("overtaker", 1000);

        held.release();
        straggler.join();

        awaitReceived("straggler", 1);
    }

    @Test
    void aRecordTooLargeForItsTopicWaitsWhileOthersKeepMoving() throws Exception {
        commit(notes("warm", 1));
        awaitReceived("warm", 1);
        byte[] noise = new byte[6000];
        new Random(1).nextBytes(noise);
        limitRecords(4000);
        try {
            List<Envelope<Note>> batch = new ArrayList<>(notes("small", 60));
            batch.add(
                    30,
                    new Envelope<>(
                            new Note("large", Base64.getEncoder().encodeToString(noise)),
                            TraceContext.NONE));
            commit(batch);
            awaitReceived("small", 60);
            assertThat(received("large")).isZero();
        } finally {
            limitRecords(1 << 20);
        }

        awaitReceived("large", 1);
    }

    @Test
    void aRecordTooLargeForItsTopicIsTheOnlyOneOfItsBatchToFail(@Autowired Sender sender)
            throws Exception {
        byte[] noise = new byte[6000];
        new Random(1).nextBytes(noise);
        List<ProducerRecord<byte[], byte[]>> batch = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            var record =
                    new ProducerRecord<byte[], byte[]>(
                            TOPIC, 0, null, i == 30 ? noise : new byte[1]);
            // The consumer passes over this type.
            record.headers().add(CloudEvents.TYPE, "note.erased".getBytes(UTF_8));
            batch.add(record);
        }
        sender.sendOne(batch.getFirst());
        limitRecords(4000);
        try {
            var verdicts = new ArrayList<>(sender.send(batch));

            assertThat(verdicts.remove(30)).containsInstanceOf(RecordTooLargeException.class);
            assertThat(verdicts).containsOnly(Optional.empty());
        } finally {
            limitRecords(1 << 20);
        }
    }

    private static void limitRecords(int bytes) throws Exception {
        var topic = new ConfigResource(ConfigResource.Type.TOPIC, TOPIC);
        var limit = new ConfigEntry("max.message.bytes", Integer.toString(bytes));
        try (var admin = admin()) {
            admin.incrementalAlterConfigs(
                            Map.of(
                                    topic,
                                    List.of(new AlterConfigOp(limit, AlterConfigOp.OpType.SET))))
                    .all()
                    .get();
            await().until(() ->
                    admin.describeConfigs(List.of(topic))
                            .all()
                            .get()
                            .get(topic)
                            .get(limit.name())
                            .value()
                            .equals(limit.value()));
        }
    }
}
