package dev.cartwheel.gateway.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.servers.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ConsoleSourcesTest {
    private static final Path TOOLS = Path.of("target", "js").toAbsolutePath();

    @BeforeAll
    static void installTools() throws IOException {
        Files.copy(
                Path.of("src/test/js/package.json"),
                Files.createDirectories(TOOLS).resolve("package.json"),
                StandardCopyOption.REPLACE_EXISTING);
        assertSucceeds(
                "install",
                "--include=dev",
                "--prefer-offline",
                "--ignore-scripts",
                "--no-audit",
                "--no-fund");
    }

    /** Among other things, this finds an English text that has no Chinese. */
    @Test
    void typesCheck() throws IOException {
        assertSucceeds("run", "types");
    }

    @Test
    void theLinterAndTheFormatterFindNothing() throws IOException {
        assertSucceeds("run", "lint");
    }

    private static void assertSucceeds(String... arguments) throws IOException {
        Process npm = Tools.npm().with(arguments).builder(TOOLS).start();
        String output = new String(npm.getInputStream().readAllBytes(), UTF_8);
        assertThat(npm.onExit().join().exitValue()).as(output).isZero();
    }
}
