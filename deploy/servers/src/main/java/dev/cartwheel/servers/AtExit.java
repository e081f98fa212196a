package dev.cartwheel.servers;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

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
        run("sleep 1; rm -rf \"$0\"", directory.toString());
        return directory;
    }

    static void kill(Process process) throws IOException {
        Process guard = run("kill -9 \"$0\"", Long.toString(process.pid()));
        var _ = process.onExit().thenRun(guard::destroyForcibly);
    }

    private static Process run(String script, String argument) throws IOException {
        return new ProcessBuilder(Daemon.DETACH, "sh", "-c", "read -r line; " + script, argument)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }
}
