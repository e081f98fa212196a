package dev.cartwheel.messaging.consumer;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;

/** How far this service's consumer groups are behind. Kafka is asked, so all instances agree. */
final class Lags implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final List<BatchConsumer<?>> consumers;
    private final Map<String, Object> settings;

    /** Made on first use: a service that nobody watches keeps no connection for this. */
    private @Nullable Admin admin;

    /**
     * @param lag records not yet consumed; null when Kafka cannot say
     */
    record ConsumerLag(
            String group,
            String topic,
            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Long lag) {}

    Lags(List<BatchConsumer<?>> consumers, KafkaProperties kafka) {
        this.consumers = consumers;
        this.settings = KafkaConfigBuilder.of(kafka).admin().build();
    }

    List<ConsumerLag> measure() {
        return consumers.stream()
                .map(consumer ->
                        new ConsumerLag(consumer.group(), consumer.topic(), lagOf(consumer)))
                .toList();
    }

    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }

    boolean reachesKafka() throws ExecutionException, TimeoutException, InterruptedException {
        return !await(admin().describeCluster().nodes()).isEmpty();
    }

    @Nullable Long lagOf(BatchConsumer<?> consumer) {
        String topic = consumer.topic();
        try {
            Map<TopicPartition, OffsetAndMetadata> committed =
                    await(
                            admin().listConsumerGroupOffsets(consumer.group())
                                    .partitionsToOffsetAndMetadata());
            List<TopicPartition> partitions =
                    requireNonNull(
                                    await(admin().describeTopics(List.of(topic)).allTopicNames())
                                            .get(topic))
                            .partitions()
                            .stream()
                            .map(partition -> new TopicPartition(topic, partition.partition()))
                            .toList();
            var starts = offsets(partitions, OffsetSpec.earliest());
            var ends = offsets(partitions, OffsetSpec.latest());
            long lag = 0;
            for (TopicPartition partition : partitions) {
                OffsetAndMetadata consumed = committed.get(partition);
                long next =
                        Math.max(
                                requireNonNull(starts.get(partition)).offset(),
                                consumed == null ? 0 : consumed.offset());
                lag += Math.max(0, requireNonNull(ends.get(partition)).offset() - next);
            }
            return lag;
        } catch (ExecutionException | TimeoutException | KafkaException _) {
            return null;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return null;
        }
    }

    private Map<TopicPartition, ListOffsetsResultInfo> offsets(
            List<TopicPartition> partitions, OffsetSpec which)
            throws ExecutionException, TimeoutException, InterruptedException {
        return await(
                admin().listOffsets(
                                partitions.stream()
                                        .collect(
                                                Collectors.toMap(
                                                        partition -> partition, _ -> which)))
                        .all());
    }

    private synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(settings);
        }
        return admin;
    }

    private static <T> T await(Future<T> answer)
            throws ExecutionException, TimeoutException, InterruptedException {
        return answer.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }
}
