package dev.cartwheel.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.events.Event;
import dev.cartwheel.events.EventType;
import dev.cartwheel.messaging.consumer.BatchConsumer;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.servers.FaultProxy;
import dev.cartwheel.servers.Schema;
import dev.cartwheel.servers.TestServers;
import dev.cartwheel.web.TraceContext;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.awaitility.Awaitility;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.webmvc.test.autoconfigure.AutoConfigureMockMvc;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * One small service for all of this module's tests: it sends notes, and stores each that it
 * receives once.
 */
@SpringBootTest(
        classes = MessagingTest.Application.class,
        properties = {
            "spring.application.name=notes",
            "cartwheel.ids.data-center=0",
            "spring.kafka.producer.properties.request.timeout.ms=3000",
            "spring.kafka.producer.properties.delivery.timeout.ms=4000"
        })
@AutoConfigureMockMvc
abstract class MessagingTest {
    static final String TOPIC = "notes";
    static final FaultProxy LINK = FaultProxy.to(TestServers.mysql().port());
    static final Schema SCHEMA = TestServers.mysql().createSchema("messaging");
    static final String KEY =
            Base64.getEncoder().encodeToString(new SecureRandom().generateSeed(32));

    static final AtomicInteger ATTEMPTS = new AtomicInteger();

    /** Notes that the consumer fails on, as it would through a bug. */
    static final Set<String> UNLUCKY = ConcurrentHashMap.newKeySet();

    @Autowired JdbcTemplate sql;
    @Autowired TransactionTemplate transactions;
    @Autowired Outbox outbox;

    record Note(String key, String text) implements Event {
        static final EventType<Note> TYPE = new EventType<>(TOPIC, "note.written", 1, Note.class);

        @Override
        public EventType<Note> type() {
            return TYPE;
        }
    }

    @Configuration
    @EnableAutoConfiguration
    static class Application {
        @Bean
        BatchConsumer<Note> reader(JdbcTemplate sql, TransactionTemplate transactions) {
            sql.execute("CREATE TABLE note (id VARCHAR(32) PRIMARY KEY)");
            return new BatchConsumer<>() {
                @Override
                public String topic() {
                    return TOPIC;
                }

                @Override
                public String group() {
                    return "reader";
                }

                @Override
                public Optional<Note> decode(ConsumerRecord<byte[], byte[]> record) {
                    return CloudEvents.<Note>read(record, List.of(Note.TYPE)).map(Envelope::event);
                }

                @Override
                public void apply(List<Note> notes) {
                    ATTEMPTS.incrementAndGet();
                    transactions.executeWithoutResult(_ -> {
                        sql.batchUpdate(
                                "INSERT INTO note VALUES (?) ON DUPLICATE KEY UPDATE id = id",
                                notes.stream().map(note -> new Object[] {note.key()}).toList());
                        if (notes.stream().anyMatch(note -> UNLUCKY.contains(note.key()))) {
                            throw new IllegalStateException("an unlucky note");
                        }
                    });
                }
            };
        }
    }

    @DynamicPropertySource
    static void connect(DynamicPropertyRegistry settings) {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
        settings.add("spring.datasource.url", SCHEMA.through(LINK)::jdbcUrl);
        settings.add("spring.datasource.username", SCHEMA::user);
        settings.add("spring.datasource.password", SCHEMA::password);
        settings.add("spring.kafka.bootstrap-servers", TestServers.kafka()::bootstrap);
        settings.add("spring.data.redis.host", () -> "127.0.0.1");
        settings.add("spring.data.redis.port", TestServers.redis()::port);
        settings.add("spring.data.redis.password", TestServers.redis()::password);
        settings.add("cartwheel.auth.key", () -> KEY);
    }

    static List<Envelope<Note>> notes(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Envelope<>(new Note(prefix + i, "text"), TraceContext.NONE))
                .toList();
    }

    void commit(List<Envelope<Note>> notes) {
        transactions.executeWithoutResult(_ -> outbox.add(notes));
    }

    int received(String prefix) {
        return sql.queryForObject(
                "SELECT COUNT(*) FROM note WHERE id LIKE ?", Integer.class, prefix + "%");
    }

    void awaitReceived(String prefix, int count) {
        await().ignoreExceptions()
                .untilAsserted(() -> assertThat(received(prefix)).isEqualTo(count));
    }

    static Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", TestServers.kafka().bootstrap()));
    }

    static List<ConsumerRecord<byte[], byte[]>> readAll(String topic) {
        Map<String, Object> settings = Map.of("bootstrap.servers", TestServers.kafka().bootstrap());
        try (var consumer =
                new KafkaConsumer<>(
                        settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            var partitions =
                    consumer.partitionsFor(topic).stream()
                            .map(each -> new TopicPartition(topic, each.partition()))
                            .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            var ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
            while (partitions.stream()
                    .anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
            return records;
        }
    }
}
