package dev.cartwheel.servers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Programs that only tests need, found or installed as the servers are. */
public final class Tools {
    private static final Installer.Software CHROMIUM =
            new Installer.Software(
                    List.of("chromium", "chromium-browser", "google-chrome"), "", "chromium");
    private static final Installer.Software NPM =
            new Installer.Software(List.of("npm"), "nodejs=26", "npm");

    private Tools() {}

    /** conda-forge has no Chromium. */
    public static Command chromium() throws IOException {
        return Installer.from(System.getenv()).only("path", "apt").command(CHROMIUM);
    }

    /** Never from the PATH, whose version may be of any age. */
    public static Command fromConda(String executable, String condaSpec) throws IOException {
        var software = new Installer.Software(List.of(executable), condaSpec, executable);
        return Installer.from(System.getenv()).only("conda").command(software);
    }

    /** Debian's npm does not run unpacked. */
    public static Command npm() throws IOException {
        Path npm = Installer.from(System.getenv()).only("path", "conda").find(NPM);
        // Its own Node.js is beside it.
        return Command.of(npm.toString())
                .in(Map.of("PATH", npm.getParent() + File.pathSeparator + System.getenv("PATH")));
    }
}
