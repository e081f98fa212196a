package dev.cartwheel.system.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.stack.Stack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** One topic, from a position on, as an operator with Kafka's own tools would handle it. */
final class Broker implements AutoCloseable {
    private final Admin admin;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Map<TopicPartition, Long> start;

    /** Sees only what is sent from now on. */
    Broker(Stack stack, String topic) {
        Map<String, Object> settings = Map.of("bootstrap.servers", stack.kafka().bootstrap());
        admin = Admin.create(settings);
        consumer =
                new KafkaConsumer<>(
                        settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        producer =
                new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        await().pollInSameThread().until(() -> !consumer.partitionsFor(topic).isEmpty());
        start =
                consumer.endOffsets(
                        consumer.partitionsFor(topic).stream()
                                .map(each -> new TopicPartition(topic, each.partition()))
                                .toList());
    }

    Broker fromTheBeginning() {
        start.putAll(consumer.beginningOffsets(start.keySet()));
        return this;
    }

    List<ConsumerRecord<byte[], byte[]>> records() {
        consumer.assign(start.keySet());
        start.forEach(consumer::seek);
        Map<TopicPartition, Long> ends = ends();
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        while (ends.entrySet().stream()
                .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            consumer.poll(Duration.ofMillis(100)).forEach(records::add);
        }
        return records;
    }

    void republish(List<ConsumerRecord<byte[], byte[]>> records) throws Exception {
        for (ConsumerRecord<byte[], byte[]> record : records) {
            send(
                    new ProducerRecord<>(
                            record.topic(), null, record.key(), record.value(), record.headers()));
        }
    }

    void send(ProducerRecord<byte[], byte[]> record) throws Exception {
        producer.send(record).get();
    }

    /** The group must have no member. */
    void rewind(String group) {
        var offsets =
                start.entrySet().stream()
                        .collect(
                                Collectors.toMap(
                                        Map.Entry::getKey,
                                        at -> new OffsetAndMetadata(at.getValue())));
        await().ignoreExceptions()
                .untilAsserted(() -> admin.alterConsumerGroupOffsets(group, offsets).all().get());
    }

    /** Null restores the broker's own limit. */
    void limitRecordBytes(String bytes) throws Exception {
        var topic =
                new ConfigResource(
                        ConfigResource.Type.TOPIC, start.keySet().iterator().next().topic());
        var change =
                new AlterConfigOp(
                        new ConfigEntry("max.message.bytes", bytes),
                        bytes == null ? AlterConfigOp.OpType.DELETE : AlterConfigOp.OpType.SET);
        admin.incrementalAlterConfigs(Map.of(topic, List.of(change))).all().get();
    }

    void expireEverything() throws Exception {
        admin.deleteRecords(
                        ends().entrySet().stream()
                                .collect(
                                        Collectors.toMap(
                                                Map.Entry::getKey,
                                                end ->
                                                        RecordsToDelete.beforeOffset(
                                                                end.getValue()))))
                .all()
                .get();
    }

    void awaitConsumedBy(String group) {
        Map<TopicPartition, Long> ends = ends();
        await().until(() -> {
            var committed =
                    admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get();
            return ends.entrySet().stream()
                    .allMatch(end ->
                            end.getValue().equals(start.get(end.getKey()))
                                    || (committed.get(end.getKey()) != null
                                            && committed.get(end.getKey()).offset()
                                                    >= end.getValue()));
        });
    }

    static String header(ConsumerRecord<byte[], byte[]> record, String name) {
        var header = record.headers().lastHeader(name);
        return header == null ? "" : new String(header.value(), UTF_8);
    }

    @Override
    public void close() {
        admin.close();
        consumer.close();
        producer.close();
    }

    private Map<TopicPartition, Long> ends() {
        return consumer.endOffsets(start.keySet());
    }
}
