package dev.cartwheel.orders.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.events.EventTypes;
import dev.cartwheel.messaging.CloudEvents;
import dev.cartwheel.messaging.consumer.DeadLetters;
import dev.cartwheel.store.RequestKey;
import dev.cartwheel.web.TraceContext;
import java.time.Instant;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.support.KafkaHeaders;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/**
 * What subscribers are told about one Kafka record.
 *
 * @param identity the same for every record that tells of the same event
 * @param json a CloudEvent in structured mode
 */
record Notice(String type, String identity, String json) {
    static final int MAX_BYTES = 256 << 10;

    private static final String ATTRIBUTE = "ce_";
    private static final Pattern TYPE = Pattern.compile("[!-~]{1,64}");
    private static final ObjectMapper JSON = JsonMapper.shared();

    /**
     * Reads only headers, so that a record which nobody wants costs little. Null if it is no news.
     */
    static @Nullable String typeOf(ConsumerRecord<byte[], byte[]> record) {
        if (isDeadLetter(record)) {
            return EventTypes.DEAD_LETTER;
        }
        return DeadLetters.isFor(Feed.GROUP, record)
                ? CloudEvents.header(record, ATTRIBUTE + "type")
                : null;
    }

    /**
     * @throws IllegalArgumentException if the record is no CloudEvent with JSON data, or is too
     *     large
     */
    static Notice of(ConsumerRecord<byte[], byte[]> record) {
        Notice notice = isDeadLetter(record) ? alert(record) : event(record);
        if (notice.json().getBytes(UTF_8).length > MAX_BYTES) {
            throw new IllegalArgumentException("it is over " + MAX_BYTES + " bytes");
        }
        return notice;
    }

    /** The {@code webhook-id}, which also keeps a repeated record from being stored twice. */
    String messageIdFor(long webhook) {
        return "msg_" + RequestKey.digest(Long.toString(webhook), identity.getBytes(UTF_8));
    }

    private static boolean isDeadLetter(ConsumerRecord<byte[], byte[]> record) {
        return EventTypes.DEAD_LETTER_TOPICS.contains(record.topic());
    }

    private static Notice event(ConsumerRecord<byte[], byte[]> record) {
        ObjectNode event =
                JSON.createObjectNode()
                        .put("specversion", "1.0")
                        .put("subject", text(record.key()));
        for (Header header : record.headers()) {
            if (header.key().startsWith(ATTRIBUTE)) {
                event.put(header.key().substring(ATTRIBUTE.length()), text(header.value()));
            }
        }
        event.put(TraceContext.HEADER, CloudEvents.header(record, TraceContext.HEADER));
        event.properties().removeIf(attribute -> attribute.getValue().isNull());
        String type = event.path("type").asString();
        String source = event.path("source").asString();
        String id = event.path("id").asString();
        String data = text(record.value());
        if (!TYPE.matcher(type).matches()
                || source.isEmpty()
                || id.isEmpty()
                || data == null
                || data.isBlank()) {
            throw new IllegalArgumentException("it lacks a usable type, source, id or value");
        }
        requireJson(data);
        event.put("datacontenttype", "application/json").putRawValue("data", new RawValue(data));
        return new Notice(type, source + " " + id, event.toString());
    }

    private static void requireJson(String data) {
        try {
            JSON.readTree(data);
        } catch (JacksonException e) {
            throw new IllegalArgumentException("its value is not JSON", e);
        }
    }

    /**
     * The record itself stays behind: it may be huge, or hold what the subscriber should not see.
     */
    private static Notice alert(ConsumerRecord<byte[], byte[]> record) {
        String topic = record.topic().substring(0, record.topic().lastIndexOf('.'));
        String group = CloudEvents.header(record, KafkaHeaders.DLT_ORIGINAL_CONSUMER_GROUP);
        String origin = CloudEvents.header(record, CloudEvents.DEAD_LETTER_ORIGIN);
        // A consumer that crashes while parking a record copies it twice, with one origin.
        String place =
                origin != null
                        ? origin
                        : "copy-"
                                + record.partition()
                                + "-"
                                + record.offset()
                                + "-"
                                + record.timestamp();
        String id = topic + "/" + excerpt(group) + "/" + excerpt(place);
        ObjectNode event =
                JSON.createObjectNode()
                        .put("specversion", "1.0")
                        .put("id", id)
                        .put("source", "/cartwheel/dead-letters")
                        .put("type", EventTypes.DEAD_LETTER)
                        .put("time", Instant.ofEpochMilli(record.timestamp()).toString())
                        .put("subject", topic)
                        .put("schemaversion", "1")
                        .put("datacontenttype", "application/json");
        event.putObject("data")
                .put("topic", topic)
                .put("group", excerpt(group))
                .put("key", excerpt(text(record.key())))
                .put("eventType", excerpt(CloudEvents.header(record, ATTRIBUTE + "type")))
                .put(
                        "error",
                        excerpt(CloudEvents.header(record, KafkaHeaders.DLT_EXCEPTION_MESSAGE)));
        return new Notice(EventTypes.DEAD_LETTER, id, event.toString());
    }

    private static @Nullable String text(byte @Nullable [] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    private static @Nullable String excerpt(@Nullable String text) {
        return text == null ? null : Excerpts.of(text, 1000);
    }
}
