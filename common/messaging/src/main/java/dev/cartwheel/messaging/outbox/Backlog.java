package dev.cartwheel.messaging.outbox;

import dev.cartwheel.store.Loops;
import dev.cartwheel.web.Problem;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** How far the relays are behind, measured about once a second. */
public final class Backlog {
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration BEHIND = Duration.ofSeconds(3);

    private final OutboxMapper mapper;
    private final Clock clock;
    private final long limit;
    private volatile long rows;
    private volatile Duration age = Duration.ZERO;

    Backlog(OutboxMapper mapper, Loops loops, Clock clock, MeterRegistry metrics, long limit) {
        this.mapper = mapper;
        this.clock = clock;
        this.limit = limit;
        Gauge.builder("cartwheel.outbox.backlog", () -> rows)
                .description("Events due and not yet sent")
                .register(metrics);
        Gauge.builder("cartwheel.outbox.age", () -> age.toMillis() / 1000.0)
                .baseUnit("seconds")
                .description("How long the oldest of them has been due")
                .register(metrics);
        loops.add("outbox-backlog", this::measure);
    }

    /** Refuses new work with a 503 while the backlog is at its limit. */
    public void requireRoom() {
        if (rows >= limit) {
            throw new Problem(503, "backlog-full", "Too many events are waiting to be sent");
        }
    }

    /** Whether events are waiting long enough that Kafka is probably down. */
    public boolean isBehind() {
        return age.compareTo(BEHIND) > 0;
    }

    public long events() {
        return rows;
    }

    public Duration age() {
        return age;
    }

    private Duration measure() {
        long started = System.nanoTime();
        long nowMs = clock.millis();
        rows = mapper.countDue(nowMs, limit);
        age = Duration.ofMillis(Math.max(0, nowMs - mapper.oldestDueSince(nowMs).orElse(nowMs)));
        // Counting a long backlog is slow, so it is done less often.
        return Collections.max(
                List.of(INTERVAL, Duration.ofNanos(20 * (System.nanoTime() - started))));
    }
}
