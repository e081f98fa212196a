package dev.cartwheel.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One background process. What is known about it is on disk, so any JVM can find, probe and stop a
 * process that another has started. Callers must not start the same one from two JVMs at once.
 */
public abstract class Daemon {
    private static final Duration START_LIMIT = Duration.ofMinutes(5);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(45);
    private static final Duration PORT_RELEASE_LIMIT = Duration.ofSeconds(2);

    /** In a session of its own, a process gets no signals from the terminal. */
    static final String DETACH = PidFile.LINUX ? "setsid" : "nohup";

    private final String name;
    private final List<Integer> ports;
    private final Site site;
    private final PidFile pidFile;
    private volatile @Nullable Process child;
    private volatile long logStart;

    /**
     * @param ports every port that the process listens on, the one for clients first
     */
    protected Daemon(String name, Site site, List<Integer> ports) {
        this.name = name;
        this.site = site;
        this.ports = List.copyOf(ports);
        this.pidFile = new PidFile(site.directory().resolve("pid"));
    }

    /** Installs and initialises what is missing. The command runs in {@link #directory()}. */
    protected abstract Command prepare() throws IOException;

    /** Whether the process serves its clients. */
    protected abstract boolean answers();

    /** Called whenever the process has been waited for and serves its clients. */
    protected void becameReady() throws IOException {}

    /** One line that changes whenever the process would have to restart to take on a change. */
    protected String fingerprint() {
        return ports.toString();
    }

    public final String name() {
        return name;
    }

    public final int port() {
        return ports.getFirst();
    }

    public final List<Integer> ports() {
        return ports;
    }

    /** {@code host:port}. */
    public final String address() {
        return Loopback.HOST + ":" + port();
    }

    public final Path log() {
        return site.log();
    }

    protected final Path directory() {
        return site.directory();
    }

    /** Empty unless the process is running. */
    public final Optional<Long> pid() {
        return handle().map(ProcessHandle::pid);
    }

    public final boolean isRunning() {
        return handle().isPresent();
    }

    public final boolean isReady() {
        return isRunning() && answers();
    }

    /** Whether the process is running with other settings or code than it would get now. */
    public final boolean isOutdated() {
        return pidFile.read().filter(it -> !it.fingerprint().equals(fingerprint())).isPresent();
    }

    /** Starts the process unless it is running, and returns once it is ready. */
    public final void start() {
        launch();
        awaitReady();
    }

    /** Starts the process unless it is running, and does not wait for it. */
    public final synchronized void launch() {
        if (isRunning()) return;
        requireFreePorts();
        try {
            Files.createDirectories(directory());
            logStart = Logs.open(log());
            ProcessBuilder builder =
                    prepare()
                            .builder(directory())
                            .redirectOutput(Redirect.appendTo(log().toFile()));
            if (site.lifetime() == Site.Lifetime.TIED) AtExit.tie(builder);
            builder.command().addFirst(DETACH);
            Process process = builder.start();
            child = process;
            pidFile.write(process.toHandle(), fingerprint());
        } catch (IOException e) {
            throw failure("cannot start: " + e);
        } catch (Failure e) {
            throw failure("cannot start: " + e.getMessage());
        }
    }

    /** Fails if another program holds a port that this one needs. */
    public final void requireFreePorts() {
        for (int port : ports) {
            if (!Wait.until(PORT_RELEASE_LIMIT, () -> Loopback.isFree(port))) {
                throw failure(
                        "cannot start: port %d is taken by another program. End that program, or move the stack with CARTWHEEL_PORT_OFFSET"
                                .formatted(port));
            }
        }
    }

    public final void awaitReady() {
        boolean settled = Wait.until(START_LIMIT, () -> !isRunning() || answers());
        if (settled && isRunning()) {
            try {
                becameReady();
                return;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        Process process = child;
        String what;
        if (!settled) {
            what = "is not ready after " + START_LIMIT.toMinutes() + " minutes";
        } else if (process == null) {
            what = "ended before it was ready";
        } else {
            int status = process.onExit().join().exitValue();
            what = "ended with status " + status + " before it was ready";
        }
        try {
            throw failure(what + ": " + Logs.cause(Logs.tail(log(), logStart)));
        } catch (IOException _) {
            throw failure(what);
        }
    }

    /** Asks the process to end, kills it if it takes too long, and returns once it has gone. */
    public final void stop() {
        if (!isRunning()) return;
        handle().ifPresent(ProcessHandle::destroy);
        resume();
        if (!Wait.until(STOP_LIMIT, () -> !isRunning())) kill();
    }

    /** {@code kill -9}; returns once the process has gone. */
    public final void kill() {
        handle().ifPresent(ProcessHandle::destroyForcibly);
        if (!Wait.until(STOP_LIMIT, () -> !isRunning())) throw failure("survives SIGKILL");
    }

    /** Freezes the process with SIGSTOP. Its sockets stay open. */
    public final void pause() {
        signal("STOP");
    }

    /** Lets a frozen process go on. */
    public final void resume() {
        signal("CONT");
    }

    private void signal(String signal) {
        Optional<Long> pid = pid();
        if (pid.isEmpty()) return;
        try {
            Command.of("sh", "-c", "kill -" + signal + " " + pid.get()).run(directory());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (Failure e) {
            if (isRunning()) throw e;
        }
    }

    private Optional<ProcessHandle> handle() {
        return pidFile.read().map(PidFile.Running::handle);
    }

    private Failure failure(String what) {
        return new Failure("%s %s%n  Log: %s".formatted(name, what, log()));
    }

    @Override
    public String toString() {
        return name;
    }
}
