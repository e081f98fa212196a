package dev.cartwheel.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The time of day of the processes that start with {@link #environment()}, which libfaketime shifts
 * below the JVM. Their monotonic clock is left alone, as when an administrator sets the time.
 */
public final class WallClock implements AutoCloseable {
    private static final Installer.Software FAKETIME =
            new Installer.Software(List.of("faketime"), "", "faketime");

    /** Earlier ones, such as conda-forge's 0.9.8, cut a JVM's timed waits short. */
    private static final int[] OLDEST = {0, 9, 10};

    private static final Pattern VERSION = Pattern.compile("Version (\\d+(?:\\.\\d+)+)");

    private static final Path SHARED_MEMORY = Path.of("/dev/shm");
    private static final Pattern LITTER =
            Pattern.compile("(?:sem\\.faketime_sem|faketime_shm)_(\\d{1,9})");

    private final Path offset;
    private final List<Path> earlierLitter = litter();

    /** Starts at the true time, and keeps its offset in this file. */
    public WallClock(Path offset) {
        this.offset = offset;
        setBack(Duration.ZERO);
    }

    /** Takes effect within a second or two. Zero restores the true time. */
    public void setBack(Duration behind) {
        try {
            Disk.write(offset, "-" + behind.toSeconds() + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Map<String, String> environment() {
        return Map.of(
                "LD_PRELOAD", library().toString(),
                "FAKETIME_TIMESTAMP_FILE", offset.toString(),
                "FAKETIME_CACHE_DURATION", "1",
                "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                "NO_FAKE_STAT", "1",
                // That workaround makes a JVM's timed waits return at once.
                "FAKETIME_FORCE_MONOTONIC_FIX", "0");
    }

    /** Deletes the shared memory that libfaketime leaves behind for each process that has ended. */
    @Override
    public void close() {
        for (Path file : litter()) {
            // Another user's file stays.
            if (!earlierLitter.contains(file)) file.toFile().delete();
        }
    }

    private static List<Path> litter() {
        try (Stream<Path> files = Files.list(SHARED_MEMORY)) {
            return files.filter(
                            file -> {
                                Matcher name = LITTER.matcher(file.getFileName().toString());
                                return name.matches()
                                        && ProcessHandle.of(Long.parseLong(name.group(1)))
                                                .isEmpty();
                            })
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void requireRecent(Path faketime) throws IOException {
        String output = Command.of(faketime.toString(), "--version").run(Path.of("/"));
        Matcher version = VERSION.matcher(output);
        if (!version.find() || Arrays.compare(numbers(version.group(1)), OLDEST) < 0) {
            throw new Failure(
                    "Setting clocks back needs libfaketime 0.9.10 or later. Put one first on the PATH, in place of %s"
                            .formatted(faketime));
        }
    }

    private static int[] numbers(String version) {
        return Stream.of(version.split("\\.")).mapToInt(Integer::parseInt).toArray();
    }

    private static Path library() {
        try {
            Path program =
                    Installer.from(System.getenv()).only("path", "apt").find(FAKETIME).toRealPath();
            requireRecent(program);
            Path lib = program.resolve("../../lib").normalize();
            try (var found = Files.find(lib, 3, (file, _) -> file.endsWith("libfaketimeMT.so.1"))) {
                return found.findFirst().orElseThrow(() -> new Failure("No libfaketime in " + lib));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
