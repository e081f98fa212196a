package dev.cartwheel.servers;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Cleans up once this JVM has ended. A shutdown hook would miss {@code kill -9}, and would take a
 * server away while other hooks are still closing their clients. So a shell waits on a pipe from
 * the JVM, which the kernel closes however the JVM ends.
 */
public final class AtExit {
    private AtExit() {}

    /** A new private directory that is deleted after the processes tied to this JVM are killed. */
    public static Path temporaryDirectory(String name) throws IOException {
        Path directory = Files.createTempDirectory("cartwheel-" + name + "-");
        String script = "read -r line; sleep 1; rm -rf \"$0\"";
        new ProcessBuilder(Daemon.DETACH, "sh", "-c", script, directory.toString())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        return directory;
    }

    /**
     * Makes a command start its own guard before it becomes the program, so that the program never
     * runs without one. The guard also ends with the program, whose pipe the JDK then closes.
     */
    static void tie(ProcessBuilder process) {
        String script =
                """
                exec 3<&0
                (read -r line <&3; kill -9 $$) >/dev/null 2>&1 &
                exec "$@" </dev/null 3<&-
                """;
        process.redirectInput(Redirect.PIPE).command().addAll(0, List.of("sh", "-c", script, "sh"));
    }
}
