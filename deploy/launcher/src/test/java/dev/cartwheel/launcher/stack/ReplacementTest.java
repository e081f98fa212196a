package dev.cartwheel.launcher.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cartwheel.servers.Disk;
import dev.cartwheel.servers.Site.Lifetime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplacementTest {
    private static final String ROWS = "processes/mysql/rows";
    private static final Map<String, String> SECRETS = Map.of("payment", "restored");

    @TempDir Path temp;
    private Stack stack;

    @BeforeEach
    void describe() {
        stack =
                new Stack(
                        Home.at(temp.resolve("home")),
                        Plan.standard().withFreePorts(),
                        Lifetime.TIED);
    }

    @Test
    void afterAnInterruptionNothingStartsAndTheNextKeepsTheOldDataNotTheHalfMade()
            throws IOException {
        String oldSecret = stack.paymentSecret();
        store("old");
        try (var interrupted = new Replacement(stack, _ -> {})) {
            assertThat(interrupted.findsData()).isTrue();
            interrupted.empty(SECRETS, "marks");
            store("half");
        }

        assertThatThrownBy(() -> stack.up(_ -> {})).hasMessageContaining("has not finished");

        try (var next = new Replacement(stack, _ -> {})) {
            assertThat(next.findsData()).isFalse();
            assertThat(next.note()).hasValue("marks");
            next.empty(SECRETS, "marks");
            Home kept = Home.at(next.finish().orElseThrow());
            assertThat(kept.root().resolve(ROWS)).hasContent("old");
            assertThat(kept.allSecrets()).containsEntry("payment", oldSecret);
        }
        stack.home().requireWhole();
        assertThat(stack.home().root().resolve(ROWS)).doesNotExist();
        assertThat(stack.paymentSecret()).isEqualTo("restored");
        stack.purge(_ -> {});
        assertThat(stack.home().root()).doesNotExist();
    }

    @Test
    void anInterruptionBeforeTheOldDataHasMovedDoesNotLoseIt() throws IOException {
        store("old");
        Disk.write(stack.home().journal(), "aside\nmarks");

        try (var next = new Replacement(stack, _ -> {})) {
            next.empty(SECRETS, "marks");
            assertThat(next.finish().orElseThrow().resolve(ROWS)).hasContent("old");
        }
    }

    @Test
    void anEmptyHomeKeepsNothing() throws IOException {
        try (var first = new Replacement(stack, _ -> {})) {
            first.empty(SECRETS, "");
            assertThat(first.finish()).isEmpty();
        }
        assertThat(stack.home().replaced()).doesNotExist();
    }

    private void store(String rows) throws IOException {
        Path file = stack.home().root().resolve(ROWS);
        Files.createDirectories(file.getParent());
        Files.writeString(file, rows);
    }
}
