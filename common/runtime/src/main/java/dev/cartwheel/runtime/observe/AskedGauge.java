package dev.cartwheel.runtime.observe;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A figure that has to be asked of another server. Only a scrape asks, so an unwatched service pays
 * nothing. A scrape matters most during an outage, so it waits only briefly, and then takes the
 * previous answer.
 */
public final class AskedGauge implements Supplier<Number> {
    private static final Logger LOG = LoggerFactory.getLogger(AskedGauge.class);
    private static final Duration FRESH = Duration.ofSeconds(2);
    private static final Duration PATIENCE = Duration.ofMillis(250);

    private final Callable<? extends @Nullable Number> question;
    private final double unanswered;
    private volatile double value = Double.NaN;
    private @Nullable Thread asking;
    private long askedNanos;

    AskedGauge(Callable<? extends @Nullable Number> question, double unanswered) {
        this.question = question;
        this.unanswered = unanswered;
    }

    /** The gauge is NaN while the question throws or gives null. */
    public static Gauge.Builder<Supplier<Number>> builder(
            String name, Callable<? extends @Nullable Number> question) {
        return Gauge.builder(name, new AskedGauge(question, Double.NaN));
    }

    /** The server counts as down while the check throws or gives false. */
    public static void dependency(MeterRegistry metrics, String server, Callable<Boolean> check) {
        Gauge.builder("cartwheel.dependency.up", new AskedGauge(() -> check.call() ? 1 : 0, 0))
                .description("Whether this instance gets an answer from the server")
                .tag("dependency", server)
                .register(metrics);
    }

    @Override
    public synchronized Number get() {
        long now = System.nanoTime();
        if (asking == null || (!asking.isAlive() && now - askedNanos >= FRESH.toNanos())) {
            askedNanos = now;
            asking = Thread.startVirtualThread(this::ask);
            try {
                asking.join(PATIENCE);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }
        return value;
    }

    private void ask() {
        try {
            Number answer = question.call();
            value = answer == null ? unanswered : answer.doubleValue();
        } catch (Exception e) {
            LOG.debug("A gauge has no answer", e);
            value = unanswered;
        }
    }
}
