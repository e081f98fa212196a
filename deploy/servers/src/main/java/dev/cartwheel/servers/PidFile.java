package dev.cartwheel.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Remembers a process by its id and its birth, so that a reused id is never taken for it. */
record PidFile(Path file) {
    static final boolean LINUX = System.getProperty("os.name").equals("Linux");

    /** A live process, and the fingerprint of the settings that it was started with. */
    record Running(ProcessHandle handle, String fingerprint) {}

    void write(ProcessHandle process, String fingerprint) throws IOException {
        String birth = birth(process).orElse("ended");
        Disk.write(file, process.pid() + "\n" + birth + "\n" + fingerprint + "\n");
    }

    Optional<Running> read() {
        List<String> lines;
        try {
            lines = Files.readAllLines(file);
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (lines.size() != 3 || !lines.getFirst().matches("\\d{1,18}")) return Optional.empty();
        return ProcessHandle.of(Long.parseLong(lines.getFirst()))
                .filter(process -> birth(process).equals(Optional.of(lines.get(1))))
                .map(process -> new Running(process, lines.get(2)));
    }

    /**
     * Empty once the process has ended. On Linux the JDK's start time moves with the wall clock,
     * and it counts a process that nobody has reaped as alive, so the kernel is asked instead.
     */
    private static Optional<String> birth(ProcessHandle process) {
        if (!LINUX) return process.info().startInstant().map(Instant::toString);
        try {
            String stat = Files.readString(Path.of("/proc/" + process.pid(), "stat"), ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            String state = fields[0];
            String threads = fields[17];
            String startTicks = fields[19];
            // The main thread turns zombie first; ports and locks are held until the last has gone.
            if (state.equals("Z") && threads.equals("1")) return Optional.empty();
            String boot = Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
            return Optional.of(boot + "/" + startTicks);
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
