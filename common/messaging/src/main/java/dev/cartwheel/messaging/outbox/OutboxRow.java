package dev.cartwheel.messaging.outbox;

import dev.cartwheel.events.Event;
import dev.cartwheel.events.EventType;
import dev.cartwheel.messaging.CloudEvents;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.Partition;
import java.time.Instant;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * @param keyHash decides both its slot and its partition
 * @param dueAtMs 0 for "now", so that an ordinary event depends on no instance's clock
 * @param failures sends of this row that were not confirmed
 */
public record OutboxRow(
        long id,
        int keyHash,
        long dueAtMs,
        String topic,
        String recordKey,
        String type,
        @Nullable String occurrence,
        int schemaVersion,
        String payload,
        @Nullable String traceparent,
        long createdAtMs,
        int failures) {
    static final int SLOTS = 16;

    public static OutboxRow of(long id, Envelope<?> envelope, long dueAtMs, long nowMs) {
        Event event = envelope.event();
        String key = event.key();
        EventType<?> type = event.type();
        return new OutboxRow(
                id,
                Partition.hashOf(key),
                dueAtMs,
                type.topic(),
                key,
                type.name(),
                event.occurrence(),
                type.schemaVersion(),
                CloudEvents.toJson(event),
                envelope.trace().traceparent(),
                nowMs,
                0);
    }

    /** Which relay sends it; the same for all events of a key. */
    int slot() {
        return keyHash % SLOTS;
    }

    public ProducerRecord<byte[], byte[]> toRecord(String source) {
        String eventId =
                occurrence == null
                        ? Long.toString(id)
                        : String.join("_", type, recordKey, occurrence).replace('.', '-');
        var attributes =
                new CloudEvents.Attributes(
                        eventId,
                        source,
                        type,
                        schemaVersion,
                        Instant.ofEpochMilli(createdAtMs),
                        traceparent);
        return CloudEvents.toRecord(topic, recordKey, payload, attributes);
    }
}
