package dev.cartwheel.store;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/**
 * Logs a failure that repeats at most once in ten seconds, so that an outage leaves a readable log.
 */
public final class OutageLog {
    private static final Logger LOG = LoggerFactory.getLogger(OutageLog.class);
    private static final long QUIET_NANOS = Duration.ofSeconds(10).toNanos();

    private final String activity;
    private final AtomicLong loggedAt = new AtomicLong(System.nanoTime() - QUIET_NANOS);

    public OutageLog(String activity) {
        this.activity = activity;
    }

    public void failed(Throwable failure) {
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
