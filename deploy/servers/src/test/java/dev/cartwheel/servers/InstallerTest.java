package dev.cartwheel.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallerTest {
    private static final Installer.Software TEAD =
            new Installer.Software(List.of("tead"), "tea-server=2", "tea-daemon");

    @TempDir Path bin;
    @TempDir Path cache;
    private Installer installer;

    @BeforeEach
    void define() {
        installer = new Installer(List.of(bin), cache, List.of("path", "conda", "apt"));
    }

    @Test
    void aServerOnThePathIsPreferred() throws IOException {
        script("conda", "exit 1");

        assertThat(script("tead", "")).isEqualTo(installer.find(TEAD));
    }

    @Test
    void concurrentCallersInstallOnce() throws Exception {
        workingConda();
        Callable<Path> find = () -> installer.find(TEAD);

        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<Path> found : threads.invokeAll(Collections.nCopies(4, find))) {
                assertThat(found.get()).startsWith(cache).isExecutable();
            }
        }
        assertThat(Files.readAllLines(cache.resolve("calls"))).hasSize(1);
    }

    @Test
    void anInterruptedInstallationIsDoneAgain() throws IOException {
        script("conda", "mkdir -p \"$4/bin\"; touch \"$4/debris\"; exit 1");
        assertThatThrownBy(() -> installer.find(TEAD)).isInstanceOf(Failure.class);

        workingConda();

        assertThat(installer.find(TEAD).resolve("../../debris").normalize()).doesNotExist();
    }

    @Test
    void dataStaysWithTheServerThatMadeIt(@TempDir Path data) throws IOException {
        workingConda();
        Command first = installer.commandFor(TEAD, data);

        script("tead", "");

        assertThat(installer.commandFor(TEAD, data)).isEqualTo(first);
    }

    @Test
    void withNoSourceTheMessageGivesEachReasonAndTheLineToType() throws IOException {
        script("mamba", "echo 'ERROR no network'; exit 1");

        assertThatThrownBy(() -> installer.find(TEAD))
                .hasMessageContainingAll(
                        "no tead on PATH",
                        "no network",
                        "no apt-get on PATH",
                        "sudo apt-get install tea-daemon",
                        "conda install -c conda-forge 'tea-server=2'");
    }

    private void workingConda() throws IOException {
        script("conda", "echo >> calls; mkdir -p \"$4/bin\"; cp \"$0\" \"$4/bin/tead\"");
    }

    private Path script(String name, String body) throws IOException {
        Path file = Files.writeString(bin.resolve(name), "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }
}
