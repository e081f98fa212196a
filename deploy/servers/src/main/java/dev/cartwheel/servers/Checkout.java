package dev.cartwheel.servers;

import java.io.File;
import java.io.IOException;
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

    /**
     * The options that give a JVM in {@code directory} the class path of a module under {@code
     * deploy/servers}. Our classes are copied, so that a rebuild does not take them away.
     */
    static String[] classPath(String module, Path directory) throws IOException {
        Path target = root().resolve("deploy/servers").resolve(module).resolve("target");
        String libraries = Files.readString(built(target.resolve("classpath")));
        Path classes = directory.resolve("classes");
        Disk.delete(classes);
        Disk.copy(built(target.resolve("classes")), classes);
        return new String[] {"-cp", classes + File.pathSeparator + libraries.strip()};
    }
}
