package dev.cartwheel.servers;

import java.nio.file.Files;
import java.nio.file.Path;

/** The source tree, in which Maven has built what a stack runs. */
public final class Checkout {
    private Checkout() {}

    /** {@code ./cartwheel} and Maven name it; under an IDE it is above the working directory. */
    public static Path root() {
        Path start = Path.of(System.getProperty("cartwheel.root", "")).toAbsolutePath();
        for (Path path = start; path != null; path = path.getParent()) {
            if (Files.isDirectory(path.resolve("deploy/servers"))) return path;
        }
        throw new Failure(start + " is not in a checkout of Cartwheel");
    }

    /** Returns a product of the build after checking that it is there. */
    public static Path built(Path file) {
        if (Files.exists(file)) return file;
        throw new Failure(file + " has not been built. Run: mvn package -Dquick");
    }
}
