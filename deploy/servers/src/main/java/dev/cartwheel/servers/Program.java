package dev.cartwheel.servers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * What the build has made for one JVM to run.
 *
 * @param own our jars or classes, which change from build to build
 * @param libraries the jars of others, which do not
 */
public record Program(String mainClass, List<Path> own, List<Path> libraries) {
    /** A jar whose manifest names its main class and its libraries. */
    public static Program ofJar(Path jar) throws IOException {
        try (var file = new JarFile(Checkout.built(jar).toFile())) {
            Attributes manifest = file.getManifest().getMainAttributes();
            var own = new ArrayList<>(List.of(jar));
            var libraries = new ArrayList<Path>();
            for (String entry : manifest.getValue(Attributes.Name.CLASS_PATH).split(" ", -1)) {
                Path library = Checkout.built(jar.resolveSibling(entry));
                boolean ours = library.getFileName().toString().startsWith("cartwheel-");
                (ours ? own : libraries).add(library);
            }
            return new Program(manifest.getValue(Attributes.Name.MAIN_CLASS), own, libraries);
        }
    }

    /** A module under {@code deploy/servers}. */
    static Program ofServer(String module, String mainClass) throws IOException {
        Path target = Checkout.products("deploy/servers/" + module);
        String libraries = Files.readString(Checkout.built(target.resolve("classpath"))).strip();
        return new Program(
                mainClass,
                List.of(Checkout.built(target.resolve("classes"))),
                Stream.of(libraries.split(File.pathSeparator)).map(target::resolve).toList());
    }
}
