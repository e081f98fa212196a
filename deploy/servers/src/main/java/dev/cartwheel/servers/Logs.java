package dev.cartwheel.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;

/** Reads and rotates the output of processes. */
public final class Logs {
    private static final long ROTATE_BYTES = 32 << 20;
    private static final int TAIL_BYTES = 1 << 20;
    private static final int CAUSE_CHARS = 400;
    private static final Pattern ERROR = Pattern.compile("ERROR|FATAL|Exception|^Error|^E: ");

    private Logs() {}

    /** The text from byte {@code from} on, or its last MiB. */
    public static String tail(Path log, long from) throws IOException {
        try (var file = new RandomAccessFile(log.toFile(), "r")) {
            long end = file.length();
            long start = Math.clamp(end - TAIL_BYTES, Math.min(from, end), end);
            byte[] bytes = new byte[(int) (end - start)];
            file.seek(start);
            file.readFully(bytes);
            return new String(bytes, UTF_8);
        }
    }

    /** Makes a log ready for another run and returns the byte at which that run will start. */
    static long open(Path log) throws IOException {
        Files.createDirectories(log.getParent());
        if (log.toFile().length() > ROTATE_BYTES) {
            Files.move(log, Path.of(log + ".1"), StandardCopyOption.REPLACE_EXISTING);
        }
        return log.toFile().length();
    }

    /** The line of a failed program's output that most likely says why it failed. */
    static String cause(String output) {
        List<String> lines = output.lines().map(String::strip).filter(s -> !s.isEmpty()).toList();
        if (lines.isEmpty()) return "it printed nothing";
        int diagnosis = lines.lastIndexOf("Description:") + 1; // Spring Boot's failure analysis
        String line =
                diagnosis > 0 && diagnosis < lines.size()
                        ? lines.get(diagnosis)
                        : lines.reversed().stream()
                                .filter(s -> s.startsWith("Caused by:"))
                                .findFirst()
                                .or(() -> lines.stream().filter(ERROR.asPredicate()).findFirst())
                                .orElse(lines.getLast());
        return line.length() > CAUSE_CHARS ? line.substring(0, CAUSE_CHARS) + "..." : line;
    }
}
