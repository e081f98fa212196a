package dev.cartwheel.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.request;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import dev.cartwheel.runtime.observe.Redaction;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.http.HttpMethod;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.test.web.servlet.MockMvc;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class DeadLetterTest extends MessagingTest {
    @Autowired Sender sender;
    @Autowired MockMvc http;
    @Autowired MeterRegistry metrics;

    @BeforeEach
    void forgetDeadLetters() {
        sql.execute("DELETE FROM dead_letter");
        // A new broker and producer may take longer over a first record than a send may last.
        commit(notes("first", 1));
        awaitReceived("first", 1);
    }

    @Test
    void anErrorQuotesNoValueOfTheRecordOrOfAStatement() throws Exception {
        byte[] unquoted = "{\"text\": PRIVATE}".getBytes(UTF_8);

        sender.sendOne(onPartition(0, event("private", "note.written", 1), unquoted));

        await().untilAsserted(() ->
                assertThat(listed().findValuesAsString("error"))
                        .singleElement()
                        .asString()
                        .contains("Unrecognized token")
                        .doesNotContain("PRIVATE"));
        for (String statement :
                List.of(
                        "INSERT INTO note VALUES ('O''PRIVATE'), ('O''PRIVATE')",
                        "INSERT INTO dead_letter (id) VALUES ('PRIVATE')",
                        "INSERT INTO note VALUES ('1' PRIVATE)")) {
            String error = catchThrowable(() -> sql.execute(statement)).getCause().toString();
            assertThat(error).contains("PRIVATE");
            assertThat(Redaction.of(error)).doesNotContain("PRIVATE");
        }
    }

    @Test
    void onlyTheBadRecordsOfABatchAreSetAsideWithTheirOriginalBytes() throws Exception {
        byte[] garbage = {(byte) 0xff, 0, '{'};
        List<ProducerRecord<byte[], byte[]>> batch = new ArrayList<>();
        IntStream.range(0, 500)
                .forEach(
                        i -> batch.add(onPartition(0, event("good" + i, "note.written", 1), null)));
        batch.addFirst(onPartition(0, event("pill-garbage", "note.written", 1), garbage));
        batch.add(
                250,
                new ProducerRecord<>(
                        TOPIC,
                        0,
                        "pill-null".getBytes(UTF_8),
                        null,
                        event("", "note.written", 1).headers()));
        batch.add(300, onPartition(0, event("ignored", "note.erased", 1), null));
        batch.add(onPartition(0, event("pill-version", "note.written", 99), null));
        double countedBefore = counted();

        assertThat(sender.send(batch)).allMatch(Optional::isEmpty);

        awaitReceived("good", 500);
        await().untilAsserted(() ->
                assertThat(listed().findValuesAsString("key"))
                        .containsExactly("pill-version", "pill-null", "pill-garbage"));
        assertThat(listed().get(0).get("error").asString()).contains("ce_schemaversion 99");
        assertThat(readAll(TOPIC + ".DLT"))
                .filteredOn(record ->
                        record.key() != null && new String(record.key(), UTF_8).startsWith("pill"))
                .extracting(ConsumerRecord::value)
                .containsExactly(garbage, null, batch.getLast().value());
        await().until(() -> counted() == countedBefore + 3);
    }

    @Test
    void sixPartitionsShareOneDeadLetterPartition() throws Exception {
        sender.send(
                IntStream.range(0, 6)
                        .mapToObj(partition ->
                                new ProducerRecord<byte[], byte[]>(
                                        TOPIC, partition, null, new byte[0]))
                        .toList());

        await().untilAsserted(() ->
                assertThat(listed().findValuesAsString("partition"))
                        .containsExactlyInAnyOrder("0", "1", "2", "3", "4", "5"));
        assertThat(readAll(TOPIC + ".DLT"))
                .filteredOn(record -> record.key() == null)
                .extracting(ConsumerRecord::partition)
                .containsExactly(0, 0, 0, 0, 0, 0);
    }

    @Test
    void aRecordThatFailsAloneCanBeReplayedOnceTheCauseIsGone() throws Exception {
        UNLUCKY.add("mixed7");
        commit(notes("mixed", 100));
        awaitReceived("mixed", 99);
        String first =
                await().until(this::listed, letters -> letters.size() == 1)
                        .get(0)
                        .get("id")
                        .asString();

        assertThat(call(HttpMethod.POST, "/" + first + "/replay", Role.OPERATOR).getStatus())
                .isEqualTo(202);
        String second =
                await().until(this::listed, letters -> letters.size() == 1)
                        .get(0)
                        .get("id")
                        .asString();
        assertThat(second).isNotEqualTo(first);

        UNLUCKY.clear();
        assertThat(call(HttpMethod.POST, "/" + second + "/replay", Role.OPERATOR).getStatus())
                .isEqualTo(202);
        awaitReceived("mixed", 100);
        assertThat(listed()).isEmpty();
    }

    @Test
    void onlyAnOperatorDiscards() throws Exception {
        sender.sendOne(event("unwanted", "note.written", 2));
        String id =
                await().until(this::listed, letters -> letters.size() == 1)
                        .get(0)
                        .get("id")
                        .asString();

        assertThat(call(HttpMethod.DELETE, "/" + id, Role.SERVICE).getStatus()).isEqualTo(403);
        assertThat(call(HttpMethod.DELETE, "/" + id, Role.OPERATOR).getStatus()).isEqualTo(204);
        assertThat(call(HttpMethod.DELETE, "/" + id, Role.OPERATOR).getStatus()).isEqualTo(404);
    }

    @Test
    void anOutageOutlastingTheLibrarysTenAttemptsSetsNothingAside() throws Exception {
        int attempts = ATTEMPTS.get();
        sql.execute("RENAME TABLE note TO away");
        sender.sendOne(event("patient", "note.written", 1));
        await().until(() -> ATTEMPTS.get() > attempts + 11);
        sql.execute("RENAME TABLE away TO note");

        awaitReceived("patient", 1);
        assertThat(listed()).isEmpty();
    }

    private double counted() {
        return metrics.counter("cartwheel.dead.letters", "topic", TOPIC, "group", "reader").count();
    }

    private JsonNode listed() throws Exception {
        return new ObjectMapper()
                .readTree(call(HttpMethod.GET, "", Role.OPERATOR).getContentAsByteArray())
                .get("items");
    }

    private MockHttpServletResponse call(HttpMethod method, String path, Role role)
            throws Exception {
        String token = InstallationKey.parse(KEY).sign("someone", role, Duration.ofHours(1));
        return http.perform(
                        request(method, "/api/v1/admin/notes/dead-letters" + path)
                                .header("Authorization", "Bearer " + token))
                .andReturn()
                .getResponse();
    }

    private static ProducerRecord<byte[], byte[]> event(
            String key, String type, int schemaVersion) {
        return CloudEvents.toRecord(
                TOPIC,
                key,
                "{\"key\":\"" + key + "\",\"added\":true}",
                new CloudEvents.Attributes("1", "/test", type, schemaVersion, Instant.now(), null));
    }

    private static ProducerRecord<byte[], byte[]> onPartition(
            int partition, ProducerRecord<byte[], byte[]> record, byte[] otherValue) {
        return new ProducerRecord<>(
                TOPIC,
                partition,
                record.key(),
                otherValue == null ? record.value() : otherValue,
                record.headers());
    }
}
