package dev.cartwheel.launcher.backup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.cartwheel.events.EventTypes;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.launcher.stack.Stack;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.MappingIterator;

/**
 * Copies the records that a {@link Reader} has yet to consume out of one Kafka and into another.
 */
final class Unconsumed implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration POLL = Duration.ofMillis(200);

    /** Room for the largest record of any topic, unpacked. */
    private static final int MAX_RECORD_BYTES = 64 << 20;

    private final Stack stack;
    private final Admin admin;
    private final KafkaConsumer<byte[], byte[]> consumer;

    record Topic(String name, int partitions, Map<String, String> settings) {}

    /** Without its time: Kafka would delete a record past the retention before it is consumed. */
    @SuppressWarnings("ArrayRecordComponent")
    record Saved(
            String topic,
            int partition,
            byte @Nullable [] key,
            byte @Nullable [] value,
            List<Header> headers) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Header(String name, byte @Nullable [] value) {}

    Unconsumed(Stack stack) {
        this.stack = stack;
        this.admin = Admin.create(settings(stack, Map.of()));
        // A fetch that waits at the end of one partition would hold up that of the next.
        Map<String, Object> reading =
                Map.of("auto.offset.reset", "earliest", "fetch.max.wait.ms", 10);
        this.consumer =
                new KafkaConsumer<>(
                        settings(stack, reading),
                        new ByteArrayDeserializer(),
                        new ByteArrayDeserializer());
    }

    /** By group. */
    Map<String, Map<TopicPartition, Long>> committedOffsets() {
        var all = new HashMap<String, Map<TopicPartition, Long>>();
        for (String group : Reader.groups()) {
            var offsets = new HashMap<TopicPartition, Long>();
            await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                    .forEach((partition, at) -> offsets.put(partition, at.offset()));
            all.put(group, offsets);
        }
        return all;
    }

    /** Of every partition of our topics. */
    Map<TopicPartition, Long> ends() {
        return consumer.endOffsets(
                consumer.listTopics().values().stream()
                        .flatMap(List::stream)
                        .filter(each ->
                                TopicNames.ALL.contains(each.topic())
                                        || EventTypes.DEAD_LETTER_TOPICS.contains(each.topic()))
                        .map(each -> new TopicPartition(each.topic(), each.partition()))
                        .toList());
    }

    List<Topic> topicsOf(Set<TopicPartition> partitions) {
        var topics = new ArrayList<Topic>();
        partitions.stream()
                .collect(groupingBy(TopicPartition::topic, counting()))
                .forEach((name, n) -> topics.add(new Topic(name, n.intValue(), settingsOf(name))));
        return topics;
    }

    /** Writes a line for each record from the slowest reader's place up to the ends. */
    long save(
            List<Reader> readers,
            Map<String, Map<TopicPartition, Long>> committed,
            Map<TopicPartition, Long> ends,
            OutputStream lines)
            throws IOException {
        long saved = 0;
        for (var entry : ends.entrySet()) {
            TopicPartition partition = entry.getKey();
            long start = entry.getValue();
            for (Reader reader : readers) {
                if (!reader.topic().equals(partition.topic())) continue;
                OffsetAndTimestamp wanted =
                        consumer.offsetsForTimes(Map.of(partition, reader.sinceMs()))
                                .get(partition);
                if (wanted == null) continue;
                long consumed =
                        requireNonNull(committed.get(reader.group())).getOrDefault(partition, 0L);
                start = Math.min(start, Math.max(consumed, wanted.offset()));
            }
            saved += save(partition, start, entry.getValue(), lines);
        }
        return saved;
    }

    /** Creates the topics, which must not exist, and sends them what {@link #save} wrote. */
    long load(List<Topic> topics, InputStream lines) throws IOException {
        await(admin.createTopics(topics.stream().map(Unconsumed::creating).toList()).all());
        // A new partition may refuse the first batch and take the second, and then never takes the
        // first.
        Map<String, Object> sending =
                Map.of(
                        "max.in.flight.requests.per.connection",
                        1,
                        "compression.type",
                        "lz4",
                        "max.request.size",
                        MAX_RECORD_BYTES,
                        "buffer.memory",
                        MAX_RECORD_BYTES);
        var refusal = new AtomicReference<@Nullable Exception>();
        long sent = 0;
        try (var producer =
                        new KafkaProducer<>(
                                settings(stack, sending),
                                new ByteArraySerializer(),
                                new ByteArraySerializer());
                MappingIterator<Saved> records =
                        Archive.JSON.readerFor(Saved.class).readValues(lines)) {
            for (; refusal.get() == null && records.hasNextValue(); sent++) {
                Saved saved = records.nextValue();
                var record =
                        new ProducerRecord<>(
                                saved.topic(), saved.partition(), saved.key(), saved.value());
                saved.headers().forEach(h -> record.headers().add(h.name(), h.value()));
                var _ = producer.send(record, (_, cause) -> refusal.compareAndSet(null, cause));
            }
        }
        if (refusal.get() != null) throw new KafkaException(refusal.get());
        return sent;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        admin.close(Duration.ZERO);
    }

    private long save(TopicPartition partition, long start, long end, OutputStream lines)
            throws IOException {
        consumer.assign(List.of(partition));
        consumer.seek(partition, start);
        long saved = 0;
        long progressedAt = System.nanoTime();
        while (consumer.position(partition) < end) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
            if (!records.isEmpty()) {
                progressedAt = System.nanoTime();
            } else if (System.nanoTime() - progressedAt > PATIENCE.toNanos()) {
                throw new KafkaException("Kafka does not give the records of " + partition);
            }
            for (ConsumerRecord<byte[], byte[]> record : records) {
                if (record.offset() >= end) break;
                lines.write(Archive.JSON.writeValueAsBytes(copyOf(record)));
                lines.write('\n');
                saved++;
            }
        }
        return saved;
    }

    private static Saved copyOf(ConsumerRecord<byte[], byte[]> record) {
        List<Header> headers =
                Arrays.stream(record.headers().toArray())
                        .map(header -> new Header(header.key(), header.value()))
                        .toList();
        return new Saved(record.topic(), record.partition(), record.key(), record.value(), headers);
    }

    private static NewTopic creating(Topic topic) {
        return new NewTopic(topic.name(), Optional.of(topic.partitions()), Optional.empty())
                .configs(topic.settings());
    }

    private Map<String, String> settingsOf(String topic) {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return requireNonNull(await(admin.describeConfigs(List.of(resource)).all()).get(resource))
                .entries()
                .stream()
                .filter(entry -> entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG)
                .collect(toMap(ConfigEntry::name, ConfigEntry::value));
    }

    private static Map<String, Object> settings(Stack stack, Map<String, Object> own) {
        var all = new HashMap<>(own);
        all.put("bootstrap.servers", stack.kafka().bootstrap());
        return all;
    }

    private static <T> T await(KafkaFuture<T> answer) {
        try {
            return answer.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException e) {
            throw new KafkaException(e.getCause());
        }
    }
}
