package dev.cartwheel.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A command line, which every local user can read, and additions to its environment. */
public record Command(List<String> arguments, Map<String, String> environment) {
    public static Command of(String... arguments) {
        return new Command(List.of(arguments), Map.of());
    }

    /** The JVM that runs this code, with the options that every process of a stack gets. */
    public static Command java() {
        return of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // With every core busy, parallel and concurrent collectors only add overhead.
                "-XX:+UseSerialGC",
                "-XX:+UseCompactObjectHeaders",
                "-XX:+ExitOnOutOfMemoryError",
                // Gives back what the compilers have freed, which the C library would keep.
                "-XX:TrimNativeHeapInterval=10000",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow");
    }

    /**
     * A JVM that is mostly idle, so that starting cheaply matters more than peak speed. Its home is
     * moved because Alibaba's libraries write logs and snapshots there.
     */
    static Command idleJava(Path home) {
        return java().with("-XX:TieredStopAtLevel=1", "-Xms128m", "-Xmn24m", "-Duser.home=" + home)
                .with("-Djava.net.preferIPv4Stack=true");
    }

    public Command with(String... more) {
        var all = new ArrayList<>(arguments);
        all.addAll(List.of(more));
        return new Command(all, environment);
    }

    public Command in(Map<String, String> environment) {
        return new Command(arguments, environment);
    }

    public ProcessBuilder builder(Path directory) {
        var builder = new ProcessBuilder(new ArrayList<>(arguments)).directory(directory.toFile());
        builder.environment().putAll(environment);
        return builder.redirectInput(new File("/dev/null")).redirectErrorStream(true);
    }

    /** Runs to the end and returns the output, which a {@link Failure} quotes too. */
    String run(Path directory) throws IOException {
        Process process = builder(directory).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status = process.onExit().join().exitValue();
        if (status != 0) {
            throw new Failure(
                    "`%s` ended with status %d: %s"
                            .formatted(String.join(" ", arguments), status, Logs.cause(output)));
        }
        return output;
    }
}
