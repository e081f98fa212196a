package dev.cartwheel.store;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Metrics;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/**
 * Logs a failure that repeats at most once in ten seconds, so that an outage leaves a readable log.
 * Every one is counted, under the activity's name, which must therefore be one of a fixed few.
 */
public final class OutageLog {
    private static final Logger LOG = LoggerFactory.getLogger(OutageLog.class);
    private static final long QUIET_NANOS = Duration.ofSeconds(10).toNanos();

    private final String activity;
    private final Counter failures;
    private final AtomicLong loggedAt = new AtomicLong(System.nanoTime() - QUIET_NANOS);

    public OutageLog(String activity) {
        this.activity = activity;
        this.failures = Metrics.counter("cartwheel.failures", "activity", activity);
    }

    public void failed(Throwable failure) {
        failures.increment();
        long last = loggedAt.get();
        long now = System.nanoTime();
        if (now - last >= QUIET_NANOS && loggedAt.compareAndSet(last, now)) {
            LOG.warn(
                    "{} failed: {}",
                    activity,
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
            LOG.debug("In full", failure);
        }
    }
}
