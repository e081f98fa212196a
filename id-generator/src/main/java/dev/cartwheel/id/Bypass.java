package dev.cartwheel.id;

import static java.util.Objects.requireNonNullElse;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Calls a server that can be done without. A call that fails or is slow gives nothing, and so do
 * later ones, at once, until a probe in the background finds the server well again.
 */
public final class Bypass {
    private static final Duration PATIENCE = Duration.ofMillis(200);
    private static final Duration BETWEEN_PROBES = Duration.ofSeconds(1);
    private static final System.Logger LOG = System.getLogger(Bypass.class.getName());

    private final String server;
    private final Runnable probe;
    private final AtomicBoolean well = new AtomicBoolean(true);
    private final AtomicBoolean probing = new AtomicBoolean();

    /**
     * @param probe throws unless the server answers
     */
    public Bypass(String server, Runnable probe) {
        this.server = server;
        this.probe = probe;
    }

    /** A call that gave nothing may still take effect later. */
    public <T> Optional<T> call(Callable<T> call) {
        if (well.get()) {
            // On a thread of its own, because a client may block even before it has a future to
            // give.
            var task = new FutureTask<>(call);
            Thread.startVirtualThread(task);
            try {
                return Optional.of(task.get(PATIENCE.toNanos(), TimeUnit.NANOSECONDS));
            } catch (ExecutionException | TimeoutException e) {
                if (well.getAndSet(false)) {
                    LOG.log(
                            Level.INFO,
                            "Bypassing {0}: {1}",
                            server,
                            requireNonNullElse(e.getCause(), e));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        if (!well.get() && probing.compareAndSet(false, true)) {
            Thread.startVirtualThread(this::probe);
        }
        return Optional.empty();
    }

    public void run(Runnable call) {
        var _ = call(Executors.callable(call, true));
    }

    private void probe() {
        try {
            probe.run();
            well.set(true);
            LOG.log(Level.INFO, "No longer bypassing {0}", server);
        } catch (RuntimeException e) {
            LOG.log(Level.DEBUG, "Still bypassing {0}: {1}", server, e);
        } finally {
            LockSupport.parkNanos(BETWEEN_PROBES.toNanos());
            probing.set(false);
        }
    }
}
