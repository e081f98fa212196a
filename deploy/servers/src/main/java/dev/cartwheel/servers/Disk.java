package dev.cartwheel.servers;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** File operations that stay right beside other processes and after a crash. */
public final class Disk {
    // A file lock belongs to the whole JVM, so its threads must first take turns among themselves.
    private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

    private Disk() {}

    /** A lock that is held until it is closed or its process ends. */
    public interface Lock extends AutoCloseable {
        @Override
        void close();
    }

    /** Takes the lock on a file, first running {@code beforeWaiting} if another process has it. */
    public static Lock lock(Path file, Runnable beforeWaiting) {
        Semaphore turn = TURNS.computeIfAbsent(file, _ -> new Semaphore(1));
        turn.acquireUninterruptibly();
        try {
            FileChannel channel = FileChannel.open(file, CREATE, WRITE);
            if (channel.tryLock() == null) {
                beforeWaiting.run();
                channel.lock();
            }
            return () -> {
                try {
                    channel.close();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                } finally {
                    turn.release();
                }
            };
        } catch (IOException e) {
            turn.release();
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces a file in one step with one that only its owner can read. */
    public static Path write(Path file, String text) throws IOException {
        Path draft = Files.createTempFile(file.getParent(), ".draft", "");
        Files.writeString(draft, text);
        try (FileChannel channel = FileChannel.open(draft, WRITE)) {
            channel.force(true);
        }
        return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Deletes a file or a tree if it is there, without following links. */
    public static void delete(Path tree) throws IOException {
        if (Files.notExists(tree, LinkOption.NOFOLLOW_LINKS)) return;
        try (var paths = Files.walk(tree)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) Files.delete(path);
        }
    }

    /** Copies a file or a tree to a place where nothing is yet. */
    public static void copy(Path from, Path to) throws IOException {
        try (var paths = Files.walk(from)) {
            for (Path path : paths.toList()) Files.copy(path, to.resolve(from.relativize(path)));
        }
    }
}
