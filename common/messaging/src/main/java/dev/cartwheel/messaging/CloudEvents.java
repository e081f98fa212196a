package dev.cartwheel.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.events.Event;
import dev.cartwheel.events.EventType;
import dev.cartwheel.store.StoredJson;
import dev.cartwheel.web.TraceContext;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;

/** Events as Kafka records: CloudEvents 1.0 in binary mode, with a JSON value. */
public final class CloudEvents {
    /** On a dead letter that is sent again: the only consumer group that should read it. */
    public static final String REPLAY_FOR = "cartwheel_replay_for";

    /** On a dead letter's copy: the original's {@code partition-offset-timestamp}. */
    public static final String DEAD_LETTER_ORIGIN = "cartwheel_origin";

    static final String TYPE = "ce_type";
    private static final String SCHEMA_VERSION = "ce_schemaversion";
    private static final ObjectMapper JSON =
            StoredJson.builder().disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT).build();

    /** The CloudEvents attributes of one event. */
    public record Attributes(
            String id,
            String source,
            String type,
            int schemaVersion,
            Instant time,
            @Nullable String traceparent) {}

    private CloudEvents() {}

    public static String toJson(Event event) {

        return JSON.writeValueAsString(event);
    }

    public static ProducerRecord<byte[], byte[]> toRecord(
            String topic, String key, String json, Attributes attributes) {
        var record = new ProducerRecord<>(topic, key.getBytes(UTF_8), json.getBytes(UTF_8));
        Headers headers = record.headers();
        headers.add("ce_specversion", "1.0".getBytes(UTF_8));
        headers.add("ce_id", attributes.id().getBytes(UTF_8));
        headers.add("ce_source", attributes.source().getBytes(UTF_8));
        headers.add(TYPE, attributes.type().getBytes(UTF_8));
        headers.add("ce_time", attributes.time().toString().getBytes(UTF_8));
        headers.add(SCHEMA_VERSION, Integer.toString(attributes.schemaVersion()).getBytes(UTF_8));
        headers.add("content-type", "application/json".getBytes(UTF_8));
        if (attributes.traceparent() != null) {
            headers.add(TraceContext.HEADER, attributes.traceparent().getBytes(UTF_8));
        }
        return record;
    }

    /**
     * Reads a record, or gives nothing if its type is not among those wanted.
     *
     * @throws IllegalArgumentException if it is no event, or a wanted one that cannot be read
     */
    public static <T extends Event> Optional<Envelope<T>> read(
            ConsumerRecord<byte[], byte[]> record,
            Collection<? extends EventType<? extends T>> wanted) {
        String name = header(record, TYPE);
        if (name == null) {
            throw new IllegalArgumentException("Not a CloudEvent: it has no " + TYPE + " header");
        }
        for (EventType<? extends T> type : wanted) {
            if (type.name().equals(name)) {
                T event = payload(record, type);
                return Optional.of(
                        new Envelope<>(
                                event, TraceContext.parse(header(record, TraceContext.HEADER))));
            }
        }
        return Optional.empty();
    }

    public static @Nullable String header(ConsumerRecord<byte[], byte[]> record, String name) {
        return header(record.headers(), name);
    }

    static @Nullable String header(Headers headers, String name) {
        Header header = headers.lastHeader(name);
        return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
    }

    private static <T extends Event> T payload(
            ConsumerRecord<byte[], byte[]> record, EventType<T> type) {
        String version = header(record, SCHEMA_VERSION);
        if (!Integer.toString(type.schemaVersion()).equals(version)) {
            throw new IllegalArgumentException(
                    "%s has %s %s, and only %d is known"
                            .formatted(type.name(), SCHEMA_VERSION, version, type.schemaVersion()));
        }
        try {
            T event =
                    record.value() == null ? null : JSON.readValue(record.value(), type.payload());
            if (event == null) {
                throw new IllegalArgumentException(type.name() + " has no value");
            }
            return event;
        } catch (JacksonException e) {
            throw new IllegalArgumentException(
                    type.name() + " cannot be read: " + e.getMessage(), e);
        }
    }
}
