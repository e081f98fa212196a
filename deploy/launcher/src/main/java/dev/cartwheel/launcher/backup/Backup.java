package dev.cartwheel.launcher.backup;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.launcher.stack.Server;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.MySqlPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Saves one snapshot of all schemas, and the Kafka records that were on their way between them.
 *
 * <p>Consumers' offsets are read first: what lies below them was committed to MySQL earlier, so the
 * snapshot has its effects. The topics' ends are read, and the snapshot is then taken, during one
 * {@link Standstill}. So each event that the snapshot caused is either still in an outbox or below
 * those ends, and no later event is. Some saved records have been applied already, and consumers
 * take those as repeats.
 */
public final class Backup {
    private static final int ATTEMPTS = 5;

    /** MySQL's words when a day's partition is added to the tracks during a dump. */
    private static final String ALTERED = "Table definition has changed";

    private Backup() {}

    public static void take(Stack stack, Path file, Consumer<String> progress) {
        Path target = file.toAbsolutePath();
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new Failure(target + " exists already, and a backup overwrites nothing");
        } else if (!Files.isDirectory(requireNonNull(target.getParent()))) {
            throw new Failure(target.getParent() + " is not a directory");
        }
        stack.home().requireWhole();
        for (Server server : List.of(Server.MYSQL, Server.KAFKA, Server.NACOS)) {
            if (stack.plan().has(server)
                    && stack.running().stream().noneMatch(p -> p.name().equals(server.id()))) {
                throw new Failure(
                        "A backup needs %s running. Start it with: ./cartwheel up"
                                .formatted(server.id()));
            }
        }
        for (int attempt = 1; ; attempt++) {
            try {
                write(stack, target, progress);
                return;
            } catch (Standstill.Missed | Failure e) {
                boolean passing =
                        e instanceof Standstill.Missed || String.valueOf(e).contains(ALTERED);
                if (!passing || attempt == ATTEMPTS) throw failure(e.getMessage(), e);
                progress.accept("Trying again: " + e.getMessage());
            } catch (IOException | SQLException | KafkaException e) {
                throw failure(e, e);
            }
        }
    }

    private static void write(Stack stack, Path target, Consumer<String> progress)
            throws IOException, SQLException {
        MySqlPrograms programs = MySqlPrograms.find();
        try (var draft = new Archive.Draft(target);
                var kafka = new Unconsumed(stack);
                var standstill = new Standstill(stack.mysql())) {
            List<NacosDocuments.Document> documents =
                    stack.plan().has(Server.NACOS)
                            ? new NacosDocuments(stack.nacos()).all()
                            : List.of();
            Map<String, Map<TopicPartition, Long>> consumed = kafka.committedOffsets();
            var _ = kafka.ends(); // Connects, so that the shop does not wait for that.
            Instant takenAt = Instant.now();
            progress.accept("Dumping MySQL as of " + takenAt);

            standstill.begin();
            Map<TopicPartition, Long> ends = kafka.ends();
            List<Reader> readers = Reader.all(standstill.webhookInterests());
            programs.dump(
                    stack.mysql(), standstill.schemas(), draft.begin(Archive.SQL), standstill::end);

            long records = kafka.save(readers, consumed, ends, draft.begin(Archive.RECORDS));
            draft.complete(
                    new Archive.Manifest(
                            Archive.FORMAT,
                            takenAt.toEpochMilli(),
                            kafka.topicsOf(ends.keySet()),
                            documents,
                            stack.home().allSecrets()));
            progress.accept(
                    "Saved %d schemas, %,d unconsumed records and %d documents of Nacos in %,d bytes. Events waited %d ms."
                            .formatted(
                                    standstill.schemas().size(),
                                    records,
                                    documents.size(),
                                    Files.size(target),
                                    standstill.length().toMillis()));
        }
    }

    private static Failure failure(@Nullable Object reason, Exception cause) {
        return new Failure("No backup was written: " + reason, cause);
    }
}
