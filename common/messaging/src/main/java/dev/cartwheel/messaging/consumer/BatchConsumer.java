package dev.cartwheel.messaging.consumer;

import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * A bean of this type consumes a topic. Records arrive at least once, so {@link #apply} must be
 * idempotent.
 *
 * <p>A record is dead-lettered if {@link #decode} throws, or if {@link #apply} fails on it alone
 * for a reason that is no {@linkplain dev.cartwheel.store.Fault outage}. Outages are retried for
 * ever.
 */
public interface BatchConsumer<T> {
    String topic();

    /** The Kafka consumer group. */
    String group();

    /** Gives nothing for a record that is of no use here. */
    Optional<T> decode(ConsumerRecord<byte[], byte[]> record);

    /** Applies one poll, or a part of one. What it had committed before failing comes again. */
    void apply(List<T> batch);
}
