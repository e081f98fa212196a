package dev.cartwheel.launcher.stack;

import dev.cartwheel.servers.Command;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Disk;
import dev.cartwheel.servers.Site;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The simulator that the demo leaves behind. No plan has it, so {@code up} neither starts nor stops
 * it.
 */
final class DemoVans extends Daemon {
    static final String NAME = "demo-vans";

    private final List<String> options;

    /**
     * @param options of {@code jt808 simulate}
     */
    DemoVans(Site site, List<String> options) {
        super(NAME, site, List.of());
        this.options = options;
    }

    /** It runs from a copy of the launcher's jars, which a rebuild would replace. */
    @Override
    protected Command prepare() throws IOException {
        Path jars = directory().resolve("lib");
        Disk.delete(jars);
        Files.createDirectories(jars);
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Files.copy(Path.of(entry), jars.resolve(Path.of(entry).getFileName()));
        }
        return Command.java()
                .with(
                        "-XX:TieredStopAtLevel=1",
                        "-Xmx128m",
                        "-Dslf4j.internal.verbosity=ERROR",
                        "-cp",
                        jars + "/*")
                .with("dev.cartwheel.launcher.Launcher", "jt808", "simulate")
                .with(options.toArray(String[]::new));
    }

    @Override
    protected boolean answers() {
        return true;
    }
}
