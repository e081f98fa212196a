package dev.cartwheel.orders.webhook;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;

/**
 * A Kafka consumer of the topics that subscriptions need at the moment. It resumes where its group
 * left off, or where the oldest interest began if that is later, so the records of a time with no
 * subscription are never fetched. For one thread.
 */
final class Feed implements AutoCloseable {
    static final String GROUP = "order-service-webhooks";

    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration COMMIT_INTERVAL = Duration.ofSeconds(1);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private Map<String, Long> topicsSince = Map.of();
    private long committedNanos = System.nanoTime();
    private boolean uncommitted;

    Feed(KafkaProperties kafka) {
        Map<String, Object> settings = KafkaConfigBuilder.of(kafka).consumer().build();
        settings.put(ConsumerConfig.GROUP_ID_CONFIG, GROUP);
        // How soon a topic is noticed that its own service creates later.
        settings.put(ConsumerConfig.METADATA_MAX_AGE_CONFIG, 2000);
        settings.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 5000);
        this.consumer = new KafkaConsumer<>(settings);
    }

    /**
     * @param wanted topics, each with the time from which its records matter
     */
    ConsumerRecords<byte[], byte[]> poll(Map<String, Long> wanted) {
        boolean changed = !wanted.keySet().equals(topicsSince.keySet());
        topicsSince = wanted;
        if (changed) {
            // By pattern, because a topic may not exist yet.
            consumer.subscribe(
                    Pattern.compile(
                            wanted.keySet().stream().map(Pattern::quote).collect(joining("|"))),
                    new SkipUnwanted());
        }
        ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
        uncommitted |= !records.isEmpty();
        return records;
    }

    /** Call once all that was polled is stored. A lost commit only repeats records. */
    void acknowledge() {
        if (uncommitted && System.nanoTime() - committedNanos >= COMMIT_INTERVAL.toNanos()) {
            consumer.commitAsync();
            committedNanos = System.nanoTime();
            uncommitted = false;
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
    }

    private final class SkipUnwanted implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            // The ends come first: a record that arrives between the two look-ups lies past them.
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            Map<TopicPartition, OffsetAndTimestamp> firstWanted =
                    consumer.offsetsForTimes(
                            partitions.stream()
                                    .collect(
                                            toMap(
                                                    partition -> partition,
                                                    partition ->
                                                            topicsSince.getOrDefault(
                                                                    partition.topic(), 0L))));
            ends.forEach((partition, end) -> {
                OffsetAndTimestamp first = firstWanted.get(partition);
                consumer.seek(
                        partition,
                        Math.max(
                                consumer.position(partition),
                                first == null ? end : first.offset()));
            });
        }

        /** The next owner repeats what is uncommitted, and the unique key drops it. */
        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
    }
}
