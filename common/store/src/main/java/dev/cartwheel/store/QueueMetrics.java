package dev.cartwheel.store;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.Collection;
import java.util.concurrent.TimeUnit;

/** The figures of one {@link GroupCommit}, taken once a batch. */
final class QueueMetrics implements AutoCloseable {
    private static final MeterRegistry METRICS = Metrics.globalRegistry;

    private final Gauge fill;
    private final Counter members;
    private final Counter refused;
    private final Timer batches;

    QueueMetrics(String name, Collection<?> queue, int capacity) {
        Tags tags = Tags.of("queue", name);
        this.fill =
                Gauge.builder("cartwheel.queue.fill", () -> (double) queue.size() / capacity)
                        .description("The part of the queue that is taken, from 0 to 1")
                        .tags(tags)
                        .register(METRICS);
        this.members = METRICS.counter("cartwheel.queue.served", tags);
        this.refused = METRICS.counter("cartwheel.queue.refused", tags);
        this.batches = METRICS.timer("cartwheel.queue.batches", tags);
    }

    void wrote(int size, long startedNanos) {
        batches.record(System.nanoTime() - startedNanos, TimeUnit.NANOSECONDS);
        members.increment(size);
    }

    void refused() {
        refused.increment();
    }

    /** The gauge would keep the queue alive. */
    @Override
    public void close() {
        METRICS.remove(fill);
    }
}
