package dev.cartwheel.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.events.Event;
import dev.cartwheel.events.EventType;
import dev.cartwheel.servers.Kafka;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Site;
import dev.cartwheel.servers.TestServers;
import dev.cartwheel.web.TraceContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts a second broker twice. It holds the only replica of one partition. */
@Tag("slow")
class PartitionOutageTest extends MessagingTest {
    private static final String HALVES = "halves";

    record Half(String key) implements Event {
        @Override
        public EventType<Half> type() {
            return new EventType<>(HALVES, "half.written", 1, Half.class);
        }
    }

    @Test
    void aPartitionWithNoLeaderHoldsUpOnlyItsOwnEvents(@TempDir Path directory) throws Exception {
        List<String> keys = IntStream.range(0, 3000).mapToObj(i -> "half" + i).toList();
        long stranded = keys.stream().filter(key -> Partition.hashOf(key) % 2 == 1).count();
        Kafka second = secondBroker(directory);
        second.start();
        try (var admin = admin()) {
            var topic = new NewTopic(HALVES, Map.of(0, List.of(1), 1, List.of(2)));
            await().ignoreExceptions()
                    .untilAsserted(() -> admin.createTopics(List.of(topic)).all().get());
            second.stop();

            transactions.executeWithoutResult(_ ->
                    outbox.add(
                            keys.stream()
                                    .map(key -> new Envelope<>(new Half(key), TraceContext.NONE))
                                    .toList()));
            commit(notes("behind", 100));

            awaitReceived("behind", 100);
            await().until(() -> unsent() == stranded);

            second.start();
            await().until(() -> unsent() == 0);
            assertThat(
                            readAll(HALVES).stream()
                                    .map(record -> new String(record.key(), UTF_8))
                                    .distinct())
                    .containsExactlyInAnyOrderElementsOf(keys);
        } finally {
            second.stop();
        }
    }

    private long unsent() {
        return sql.queryForObject(
                "SELECT COUNT(*) FROM outbox WHERE topic = ?", Long.class, HALVES);
    }

    private static Kafka secondBroker(Path directory) {
        int port = Loopback.freePort();
        return new Kafka(
                new Site(
                        directory,
                        Path.of("target", "server-logs", "Kafka-2.log").toAbsolutePath(),
                        Site.Lifetime.TIED),
                port,
                Loopback.freePort(),
                """
                process.roles=broker
                node.id=2
                listeners=PLAINTEXT://127.0.0.1:%d
                controller.quorum.voters=1@127.0.0.1:%d
                """
                        .formatted(port, TestServers.kafka().ports().getLast()));
    }
}
