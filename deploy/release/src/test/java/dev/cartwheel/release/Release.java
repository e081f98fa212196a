package dev.cartwheel.release;

import dev.cartwheel.servers.AtExit;
import dev.cartwheel.servers.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The archive, unpacked outside the checkout. */
final class Release {
    static final Path ARCHIVE = Path.of(System.getProperty("cartwheel.archive"));

    private static Path root;

    private Release() {}

    static synchronized Path root() throws IOException {
        if (root == null) {
            Path directory = AtExit.temporaryDirectory("a release");
            Outcome.of(
                            Command.of(
                                    "tar",
                                    "-xf",
                                    ARCHIVE.toString(),
                                    "-C",
                                    directory.toString(),
                                    "--strip-components=1"))
                    .success();
            root = directory;
        }
        return root;
    }

    static Command cartwheel(Map<String, String> variables, String... arguments)
            throws IOException {
        var environment = new HashMap<>(variables);
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        // A brief run does not repay the optimising compiler.
        environment.putIfAbsent("CARTWHEEL_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
        return Command.of(root().resolve("bin/cartwheel").toString())
                .with(arguments)
                .in(environment);
    }
}
