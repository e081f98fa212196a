package dev.cartwheel.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WallClockTest {
    @TempDir Path bin;

    @ParameterizedTest
    @ValueSource(strings = {"0.9.10", "0.9.12", "0.10.0", "1.0"})
    void aRecentLibfaketimeIsTaken(String version) throws IOException {
        Path faketime = faketime(version);

        assertThatCode(() -> WallClock.requireRecent(faketime)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.9.8", "0.9.9", "unknown"})
    void anyOtherIsRefusedByItsPath(String version) throws IOException {
        Path faketime = faketime(version);

        assertThatThrownBy(() -> WallClock.requireRecent(faketime))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("0.9.10 or later", faketime.toString());
    }

    private Path faketime(String version) throws IOException {
        String script = "#!/bin/sh\necho; echo \"$0: Version " + version + "\"\n";
        Path file = Files.writeString(bin.resolve("faketime"), script);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }
}
