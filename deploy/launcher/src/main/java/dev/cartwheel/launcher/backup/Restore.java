package dev.cartwheel.launcher.backup;

import dev.cartwheel.launcher.stack.Replacement;
import dev.cartwheel.launcher.stack.Server;
import dev.cartwheel.launcher.stack.Sql;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.MySqlPrograms;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import tools.jackson.core.JacksonException;

/**
 * Fills new, empty servers from a backup, so that nothing from after it is left anywhere: no record
 * or offset in Kafka, no key in Redis, no copy that a service keeps of Nacos's documents.
 *
 * @param replace whether the home may have data
 * @param idsAfter a time up to which ids were issued; of no account if it is in the past
 */
public record Restore(Stack stack, boolean replace, Instant idsAfter, Consumer<String> progress) {
    /** Ids cannot go back, so a mistyped year must not use them up. */
    private static final Duration LONGEST_LEAP = Duration.ofDays(366);

    /** Leaves the servers running and the services stopped, and tells where the old data is. */
    public Optional<Path> from(Path file) {
        progress.accept("Checking " + file);
        try (Archive archive = Archive.open(file)) {
            requireUsableClock(archive.manifest().takenAt());
            try (var replacement = new Replacement(stack, progress)) {
                if (replacement.findsData() && !replace) {
                    throw new Failure(
                            "%s has data. With --replace it is stopped and moved aside."
                                    .formatted(stack.home().root()));
                }
                MySqlPrograms programs = MySqlPrograms.find();
                IdMarks replaced = stopAndReadMarks(replacement);
                replacement.empty(
                        archive.manifest().secrets(), Archive.JSON.writeValueAsString(replaced));
                replacement.startServers();
                fill(archive, programs, replaced);
                return replacement.finish();
            }
        } catch (IOException | JacksonException | SQLException | KafkaException e) {
            throw new Failure("The restore failed, and can be run again: " + e, e);
        }
    }

    private Instant now() {
        return Collections.max(List.of(Instant.now(), idsAfter));
    }

    private void requireUsableClock(Instant takenAt) {
        if (!now().isAfter(takenAt)) {
            throw new Failure(
                    "The backup is of %s, and this machine's time is %s, so ids could repeat. Set the clock, or give a later --ids-after."
                            .formatted(takenAt, Instant.now()));
        }
        if (idsAfter.isAfter(Collections.max(List.of(Instant.now(), takenAt)).plus(LONGEST_LEAP))) {
            throw new Failure("--ids-after is more than a year ahead: " + idsAfter);
        }
    }

    /** The marks of the data that is replaced hold even if the clock has stepped back since. */
    private IdMarks stopAndReadMarks(Replacement replacement) throws IOException {
        Optional<String> note = replacement.note();
        if (note.isPresent()) return Archive.JSON.readValue(note.get(), IdMarks.class);
        if (!replacement.findsData()) return IdMarks.NONE;
        replacement.stopAll();
        try {
            stack.mysql().start();
            try (Connection mysql = stack.mysql().admin().unencrypted().connect()) {
                return IdMarks.read(mysql);
            }
        } catch (Failure | SQLException e) {
            progress.accept(
                    "The old data cannot be read, so ids go by the clock alone: " + e.getMessage());
            return IdMarks.NONE;
        }
    }

    private void fill(Archive archive, MySqlPrograms programs, IdMarks replaced)
            throws IOException, SQLException {
        Archive.Manifest manifest = archive.manifest();
        progress.accept("Loading MySQL as of " + manifest.takenAt());
        programs.load(stack.mysql(), archive.read(Archive.SQL));
        try (Connection mysql = stack.mysql().admin().unencrypted().connect()) {
            IdMarks.read(mysql).advanced(manifest.takenAt(), now()).raise(mysql);
            replaced.raise(mysql);
            for (String leases : Sql.existing(mysql, List.of("lease"))) {
                Sql.execute(mysql, "DELETE FROM " + leases);
            }
        }
        try (var kafka = new Unconsumed(stack)) {
            long records = kafka.load(manifest.topics(), archive.read(Archive.RECORDS));
            progress.accept("Gave Kafka %,d unconsumed records".formatted(records));
        }
        if (stack.plan().has(Server.NACOS)) {
            new NacosDocuments(stack.nacos()).publish(manifest.nacos());
            progress.accept("Gave Nacos %d documents".formatted(manifest.nacos().size()));
        } else {
            progress.accept("This stack has no Nacos, so its documents are left out");
        }
    }
}
