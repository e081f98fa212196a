package dev.cartwheel.launcher.stack;

import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Disk;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;

/** The directory of one installation, which only its owner can enter. */
public record Home(Path root) {
    public static Home at(Path root) {
        return new Home(root.toAbsolutePath().normalize());
    }

    /** {@code CARTWHEEL_HOME}, or {@code .cartwheel} in the checkout. */
    public static Home fromEnvironment() {
        String given = System.getenv().getOrDefault("CARTWHEEL_HOME", "");
        return at(given.isEmpty() ? Checkout.root().resolve(".cartwheel") : Path.of(given));
    }

    public Path logs() {
        return root.resolve("logs");
    }

    public Path log(String process) {
        return logs().resolve(process + ".log");
    }

    Site site(String process, Site.Lifetime lifetime) {
        return new Site(processes().resolve(process), log(process), lifetime);
    }

    boolean hasRun(String process) {
        return Files.exists(processes().resolve(process));
    }

    Path planFile() {
        return root.resolve("plan.properties");
    }

    /** Exists while a {@link Replacement} is unfinished. */
    Path journal() {
        return root.resolve("restore-unfinished");
    }

    Path replaced() {
        return root.resolve("replaced-by-restore");
    }

    /** Fails if the data is only half there. */
    public void requireWhole() {
        if (Files.exists(journal())) {
            throw new Failure(
                    "A restore into %s has not finished. Run it again: ./cartwheel restore FILE"
                            .formatted(root));
        }
    }

    /** Every secret that has been made so far, by name. */
    public Map<String, String> allSecrets() throws IOException {
        var all = new TreeMap<String, String>();
        try (var files = Files.newDirectoryStream(secrets(), "[!.]*")) {
            for (Path file : files) all.put(file.getFileName().toString(), Files.readString(file));
        }
        return all;
    }

    /** Keeps other launchers from starting or stopping anything here. */
    Disk.Lock lock(Runnable beforeWaiting) throws IOException {
        create();
        Disk.Lock lock = Disk.lock(lockFile(), beforeWaiting);
        create(); // The holder before may have purged it.
        return lock;
    }

    /** The secret of this name, made on first use. Of two who make it at once, one wins. */
    String secret(String name, Supplier<String> generate) {
        Path file = secrets().resolve(name);
        try {
            if (Files.notExists(file)) {
                create();
                Files.createDirectories(secrets());
                Path draft = Disk.write(secrets().resolve("." + UUID.randomUUID()), generate.get());
                try {
                    Files.createLink(file, draft);
                } catch (FileAlreadyExistsException _) {
                    // The winner's value is read below.
                } finally {
                    Files.delete(draft);
                }
            }
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Deletes only what a stack puts here, in case the home is a directory with other uses. */
    void purge(List<String> processNames) throws IOException {
        for (String process : processNames) {
            Disk.delete(processes().resolve(process));
            Disk.delete(log(process));
            Disk.delete(Path.of(log(process) + ".1"));
        }
        for (Path own : List.of(secrets(), planFile(), replaced(), journal(), lockFile())) {
            Disk.delete(own);
        }
        for (Path directory : List.of(processes(), logs(), root)) {
            try {
                if (!Files.isSymbolicLink(directory)) Files.deleteIfExists(directory);
            } catch (DirectoryNotEmptyException _) {
                // What is left is not ours.
            }
        }
    }

    private void create() throws IOException {
        if (!Files.isDirectory(root)) Files.createDirectories(root);
        Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
    }

    Path processes() {
        return root.resolve("processes");
    }

    Path secrets() {
        return root.resolve("generated-secrets");
    }

    private Path lockFile() {
        return root.resolve("launcher.lock");
    }
}
