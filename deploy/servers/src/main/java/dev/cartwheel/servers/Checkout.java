package dev.cartwheel.servers;

import java.nio.file.Files;
import java.nio.file.Path;

/** The source tree in which Maven has built what a stack runs, or an unpacked release. */
public final class Checkout {
    private Checkout() {}

    /** {@code ./cartwheel} and Maven name it; under an IDE it is above the working directory. */
    public static Path root() {
        Path start = Path.of(System.getProperty("cartwheel.root", "")).toAbsolutePath();
        for (Path path = start; path != null; path = path.getParent()) {
            if (Files.isDirectory(path.resolve("deploy/servers")) || isRelease(path)) return path;
        }
        throw new Failure(start + " is not in a checkout of Cartwheel");
    }

    /** Where the jar and libraries of a module such as {@code deploy/bench} are. */
    public static Path products(String module) {
        Path root = root();
        return isRelease(root) ? root.resolve("programs", module) : root.resolve(module, "target");
    }

    public static boolean isRelease(Path directory) {
        return Files.isDirectory(directory.resolve("programs/deploy/launcher"));
    }

    /** Returns a product of the build after checking that it is there. */
    public static Path built(Path file) {
        if (Files.exists(file)) return file;
        throw new Failure(file + " has not been built. Run: mvn package -Dquick");
    }
}
