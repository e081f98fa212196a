package dev.cartwheel.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.servers.AtExit;
import dev.cartwheel.servers.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a program printed, and how it ended. */
record Outcome(int status, String out, String err) {
    static Outcome of(Command command) throws IOException {
        Path directory = AtExit.temporaryDirectory("outcome");
        Path errors = directory.resolve("errors");
        Process process =
                command.builder(directory)
                        .redirectErrorStream(false)
                        .redirectError(errors.toFile())
                        .start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.onExit().join().exitValue(), out, Files.readString(errors));
    }

    String success() {
        assertThat(status).as("%s%s", out, err).isZero();
        return out;
    }

    String failure() {
        assertThat(status).as("%s%s", out, err).isNotZero();
        return err;
    }
}
