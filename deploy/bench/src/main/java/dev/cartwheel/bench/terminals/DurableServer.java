package dev.cartwheel.bench.terminals;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cartwheel.bench.harness.StackContender;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Loopback;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Our {@code server} role. After each run, what Kafka holds is counted and then deleted. */
final class DurableServer extends StackContender {
    private static final String REPORT = "\"0x0200\"";

    private final ReportLoad load;
    private final Map<String, Object> kafka;
    private final Map<String, Long> stored = new HashMap<>();

    DurableServer(Stack stack, ReportLoad load) {
        super(stack);
        this.load = load;
        this.kafka = Map.of("bootstrap.servers", stack.kafka().bootstrap());
        provision();
    }

    @Override
    public Run run(Duration length) {
        var address = new InetSocketAddress(Loopback.ADDRESS, stack().plan().ports().terminals());
        Run run = load.run(address, length, processes(), Service.JT808_GATEWAY.id());
        delete(count());
        return run;
    }

    /** A report may be in Kafka twice, if the broker was slow to confirm it. */
    @Override
    public void audit() {
        for (Van van : load.vans()) {
            long found = stored.getOrDefault(van.number(), 0L);
            if (found < van.acknowledged()) {
                throw new Failure(
                        "%d reports of %s were acknowledged, and Kafka had %d"
                                .formatted(van.acknowledged(), van.number(), found));
            }
        }
    }

    /** Straight into the table, since this role serves no API. */
    private void provision() {
        String rows =
                load.vans().stream()
                        .map(van -> "('" + van.number() + "', FALSE)")
                        .collect(Collectors.joining(","));
        try (Connection connection = stack().schema(Service.JT808_GATEWAY).connect();
                Statement statement = connection.createStatement()) {
            statement.execute("INSERT INTO terminal (number, retired) VALUES " + rows);
        } catch (SQLException e) {
            throw new Failure("Cannot provision the terminals: " + e.getMessage(), e);
        }
    }

    /** Gives the offsets that it has read up to. */
    private Map<TopicPartition, Long> count() {
        try (var consumer =
                new KafkaConsumer<>(kafka, new StringDeserializer(), new ByteArrayDeserializer())) {
            List<TopicPartition> partitions =
                    consumer.partitionsFor(TopicNames.TERMINAL_MESSAGES).stream()
                            .map(info -> new TopicPartition(info.topic(), info.partition()))
                            .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (ends.entrySet().stream()
                    .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
                    stored.merge(record.key(), reportsIn(record.value()), Long::sum);
                }
            }
            return ends;
        }
    }

    private static long reportsIn(byte[] record) {
        var json = new String(record, ISO_8859_1);
        long reports = 0;
        for (int at = json.indexOf(REPORT); at >= 0; at = json.indexOf(REPORT, at + 1)) {
            reports++;
        }
        return reports;
    }

    private void delete(Map<TopicPartition, Long> ends) {
        Map<TopicPartition, RecordsToDelete> read = new HashMap<>();
        ends.forEach((partition, end) -> read.put(partition, RecordsToDelete.beforeOffset(end)));
        try (Admin admin = Admin.create(kafka)) {
            admin.deleteRecords(read).all().toCompletionStage().toCompletableFuture().join();
        }
    }
}
