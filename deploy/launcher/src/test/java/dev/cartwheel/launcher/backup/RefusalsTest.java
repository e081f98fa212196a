package dev.cartwheel.launcher.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cartwheel.launcher.stack.Home;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Site.Lifetime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is refused before a home is touched. */
class RefusalsTest {
    private final Instant earlier = Instant.now().minusSeconds(60);

    @TempDir Path temp;
    private Stack stack;
    private Path data;
    private String key;

    @BeforeEach
    void aHomeWithData() throws IOException {
        stack =
                new Stack(
                        Home.at(temp.resolve("home")),
                        Plan.standard().withFreePorts(),
                        Lifetime.TIED);
        key = stack.key().encoded();
        data = Files.createDirectories(temp.resolve("home/processes/mysql/data"));
    }

    @AfterEach
    void theHomeIsAsItWas() {
        stack.home().requireWhole();
        assertThat(data).exists();
        assertThat(stack.key().encoded()).isEqualTo(key);
    }

    @Test
    void aFileThatIsCutShortOrDamaged() throws IOException {
        byte[] whole = Files.readAllBytes(backup(Archive.FORMAT, earlier, "payment"));
        byte[] flipped = whole.clone();
        flipped[whole.length / 2] ^= 1;

        for (byte[] bytes :
                List.of(
                        new byte[0],
                        Arrays.copyOf(whole, whole.length / 2),
                        Arrays.copyOf(whole, whole.length - 1),
                        flipped)) {
            assertRefused(Files.write(temp.resolve("bad.zip"), bytes), "whole Cartwheel backup");
        }
    }

    @Test
    void aFileOfAnotherKind() throws IOException {
        Path foreign = temp.resolve("holiday.zip");
        try (var zip = new ZipOutputStream(Files.newOutputStream(foreign))) {
            zip.putNextEntry(new ZipEntry("beach.txt"));
            zip.write("sand".getBytes(UTF_8));
        }

        assertRefused(foreign, "it has no cartwheel.json");
        assertRefused(temp.resolve("missing.zip"), "is not a file");
        assertRefused(backup(Archive.FORMAT + 1, earlier, "payment"), "its format");
        assertRefused(backup(Archive.FORMAT, earlier, "../payment"), "not a plain file name");
    }

    @Test
    void aClockThatIsBehindTheBackup() throws IOException {
        Instant tomorrow = Instant.now().plus(Duration.ofDays(1));

        assertRefused(backup(Archive.FORMAT, tomorrow, "payment"), "ids could repeat");
    }

    @Test
    void aLeapOfIdsByYears() throws IOException {
        Path file = backup(Archive.FORMAT, earlier, "payment");
        Instant mistyped = earlier.plus(Duration.ofDays(3650));

        assertThatThrownBy(() -> new Restore(stack, true, mistyped, _ -> {}).from(file))
                .hasMessageContaining("more than a year ahead");
    }

    @Test
    void dataWithoutTheWordToReplaceIt() throws IOException {
        Path file = backup(Archive.FORMAT, earlier, "payment");

        assertThatThrownBy(() -> new Restore(stack, false, Instant.EPOCH, _ -> {}).from(file))
                .hasMessageContaining("--replace");
    }

    @Test
    void aBackupOverAFileOrOfAStoppedStack() throws IOException {
        Path older = Files.writeString(temp.resolve("older.zip"), "precious");

        assertThatThrownBy(() -> Backup.take(stack, older, _ -> {}))
                .hasMessageContaining("exists already");
        assertThatThrownBy(() -> Backup.take(stack, temp.resolve("new.zip"), _ -> {}))
                .hasMessageContaining("./cartwheel up");
        assertThat(temp.toFile().list()).containsOnly("home", "older.zip");
        assertThat(older).hasContent("precious");
    }

    private void assertRefused(Path file, String reason) {
        assertThatThrownBy(() -> new Restore(stack, true, Instant.EPOCH, _ -> {}).from(file))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(reason);
    }

    private Path backup(int format, Instant takenAt, String secret) throws IOException {
        Path file = temp.resolve("backup.zip");
        Files.deleteIfExists(file);
        // Noise is stored as it is, so that only the checksum can tell a flipped bit.
        byte[] noise = new byte[10_000];
        new Random(1).nextBytes(noise);
        try (var draft = new Archive.Draft(file)) {
            draft.begin(Archive.SQL).write(noise);
            draft.begin(Archive.RECORDS);
            draft.complete(
                    new Archive.Manifest(
                            format,
                            takenAt.toEpochMilli(),
                            List.of(),
                            List.of(),
                            Map.of(secret, "s")));
        }
        return file;
    }
}
