package dev.cartwheel.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * A program's libraries in the user's cache, with their classes parsed, verified and linked ahead
 * of time. The first process to use them records what it loads, and {@code down} or the next start
 * makes the archive from that. Our own classes are left out, so it outlasts our builds.
 */
public final class ClassArchive {
    private static final String ARCHIVE = "classes.jsa";
    private static final String LOADED = "loaded";
    private static final String RECORDING = "recording-";
    private static final String MAKER = "command";
    private static final int MAKERS_AT_ONCE = 2;
    private static final Duration KEPT_UNUSED = Duration.ofDays(30);

    private final Path directory;
    private final String classPath;
    private final Path recording;

    private ClassArchive(Path directory, String classPath) {
        this.directory = directory;
        this.classPath = classPath;
        this.recording = directory.resolve(RECORDING + UUID.randomUUID());
    }

    static ClassArchive of(Command java, List<Path> libraries) throws IOException {
        var copies = new ArrayList<String>();
        for (Path library : libraries) copies.add(cached(library).toString());
        String classPath = String.join(File.pathSeparator, copies);
        // A JVM refuses an archive that was made with other modules, headers or collector.
        var maker = new ArrayList<>(java.arguments());
        maker.subList(1, maker.size())
                .removeIf(option -> !option.matches("--.*|[\\w./]+=.*|-XX:[+-]Use.*"));
        maker.addAll(List.of("-Xmx1g", "-cp", classPath));
        Path directory =
                archives()
                        .resolve(
                                UUID.nameUUIDFromBytes(
                                                (Runtime.version() + maker.toString())
                                                        .getBytes(UTF_8))
                                        .toString());
        if (Files.notExists(directory.resolve(MAKER))) {
            Disk.write(Files.createDirectories(directory).resolve(MAKER), String.join("\n", maker));
        }
        Files.setLastModifiedTime(directory, FileTime.from(Instant.now()));
        return new ClassArchive(directory, classPath);
    }

    /** Makes every archive that has been recorded, and deletes those that have long been unused. */
    public static void makeAll(Consumer<String> progress) throws IOException {
        var due = new ArrayList<Path>();
        try (var all = Files.newDirectoryStream(archives())) {
            for (Path directory : all) {
                if (Files.getLastModifiedTime(directory)
                        .toInstant()
                        .plus(KEPT_UNUSED)
                        .isBefore(Instant.now())) {
                    Disk.delete(directory);
                } else if (Files.exists(directory.resolve(LOADED))) {
                    due.add(directory);
                }
            }
        }
        if (!due.isEmpty())
            progress.accept("Archiving classes, once, so that later starts are faster");
        try (var makers = Executors.newFixedThreadPool(MAKERS_AT_ONCE)) {
            due.stream()
                    .map(directory -> CompletableFuture.runAsync(() -> make(directory), makers))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    String classPath() {
        return classPath;
    }

    /** Has a JVM use the archive, or else record for it. */
    String option() {
        make(directory);
        Path archive = directory.resolve(ARCHIVE);
        return Files.exists(archive)
                ? "-XX:SharedArchiveFile=" + archive
                : "-XX:DumpLoadedClassList=" + recording;
    }

    /** For a process that started well. It goes on adding to the file under its new name. */
    void keepRecording() throws IOException {
        if (Files.notExists(recording)) return;
        try (Disk.Lock _ = lock(directory)) {
            if (Files.exists(recording)) {
                Files.move(recording, directory.resolve(LOADED), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static void make(Path directory) {
        try (Disk.Lock _ = lock(directory)) {
            Path loaded = directory.resolve(LOADED);
            if (Files.notExists(loaded)) return;
            String lines = Files.readString(loaded);
            Files.delete(loaded);
            // The recorder may be in the middle of a line.
            Path list =
                    Disk.write(
                            directory.resolve("list"),
                            lines.substring(0, lines.lastIndexOf('\n') + 1));
            Path draft = directory.resolve("draft");
            Command.of(Files.readAllLines(directory.resolve(MAKER)).toArray(String[]::new))
                    .with("-Xshare:dump", "-XX:+AOTClassLinking", "-Xlog:disable")
                    .with("-XX:SharedClassListFile=" + list, "-XX:SharedArchiveFile=" + draft)
                    .run(directory);
            Files.move(draft, directory.resolve(ARCHIVE), StandardCopyOption.ATOMIC_MOVE);
            try (var recordings = Files.newDirectoryStream(directory, RECORDING + "*")) {
                for (Path unused : recordings) Files.delete(unused);
            }
        } catch (IOException | Failure e) {
            // The program runs without one, and records for another try.
            System.err.println(
                    "No class archive was made in "
                            + directory
                            + ": "
                            + String.valueOf(e.getMessage()).replaceFirst("(?s)`.*` ", ""));
        }
    }

    /**
     * An archive is tied to its jars' paths and times, so a copy is made once and never replaced.
     */
    private static Path cached(Path library) throws IOException {
        Path directory = Files.createDirectories(cache().resolve("libraries"));
        Path copy = directory.resolve(Files.size(library) + "-" + library.getFileName());
        if (Files.exists(copy)) return copy;
        try (Disk.Lock _ = lock(directory)) {
            if (Files.notExists(copy)) {
                Path draft =
                        Files.copy(
                                library,
                                directory.resolve("draft"),
                                StandardCopyOption.REPLACE_EXISTING);
                Files.move(draft, copy, StandardCopyOption.ATOMIC_MOVE);
            }
        }
        return copy;
    }

    private static Disk.Lock lock(Path directory) {
        return Disk.lock(directory.resolve("lock"), () -> {});
    }

    private static Path archives() throws IOException {
        return Files.createDirectories(cache().resolve("class-archives"));
    }

    private static Path cache() {
        return Installer.from(System.getenv()).cache();
    }
}
