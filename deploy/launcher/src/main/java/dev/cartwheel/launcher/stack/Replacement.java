package dev.cartwheel.launcher.stack;

import dev.cartwheel.servers.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Gives a home other data, while no other launcher can change it. The data that was there is moved
 * aside, where it is a home of its own. From {@link #empty} to {@link #finish} a journal keeps the
 * stack from starting, and lets the next replacement tell half-made data from the old.
 */
public final class Replacement implements AutoCloseable {
    private final Stack stack;
    private final Home home;
    private final Transition transition;
    private final Disk.Lock lock;

    /**
     * @param aside the directory for the old data; empty if there was none
     */
    private record Journal(String aside, String note) {}

    public Replacement(Stack stack, Consumer<String> progress) throws IOException {
        this.stack = stack;
        this.home = stack.home();
        this.transition = new Transition(stack, progress);
        this.lock = stack.lock(progress);
    }

    /** Whether there is data, other than what an interrupted replacement left. */
    public boolean findsData() {
        return Files.notExists(home.journal())
                && Stream.of(Server.MYSQL, Server.KAFKA, Server.NACOS)
                        .anyMatch(server -> home.hasRun(server.id()));
    }

    /** What an interrupted replacement gave to {@link #empty}. */
    public Optional<String> note() throws IOException {
        return journal().map(Journal::note);
    }

    public void stopAll() {
        transition.stop(stack.started());
    }

    /** Leaves the home with these secrets and no data. */
    public void empty(Map<String, String> secrets, String note) throws IOException {
        stopAll();
        String now = Instant.now().truncatedTo(ChronoUnit.MILLIS).toString().replace(":", "");
        String aside = journal().map(Journal::aside).orElse(findsData() ? now : "");
        Disk.write(home.journal(), aside + "\n" + note);
        for (Path part : List.of(home.processes(), home.secrets())) {
            Path kept = home.replaced().resolve(aside).resolve(part.getFileName());
            if (!aside.isEmpty() && Files.exists(part) && Files.notExists(kept)) {
                Files.createDirectories(kept.getParent());
                Files.move(part, kept, StandardCopyOption.ATOMIC_MOVE);
            }
            Disk.delete(part);
        }
        Files.createDirectories(home.secrets());
        for (var secret : secrets.entrySet()) {
            Disk.write(home.secrets().resolve(secret.getKey()), secret.getValue());
        }
    }

    public void startServers() throws IOException {
        transition.startServers();
    }

    /** Lets the stack start again, and tells where the old data is. */
    public Optional<Path> finish() throws IOException {
        Optional<String> aside = journal().map(Journal::aside).filter(name -> !name.isEmpty());
        Files.delete(home.journal());
        return aside.map(home.replaced()::resolve);
    }

    @Override
    public void close() {
        lock.close();
    }

    private Optional<Journal> journal() throws IOException {
        if (Files.notExists(home.journal())) return Optional.empty();
        String[] lines = Files.readString(home.journal()).split("\n", 2);
        return Optional.of(new Journal(lines[0], lines[1]));
    }
}
