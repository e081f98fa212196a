package dev.cartwheel.gateway.forwarding;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import reactor.core.publisher.Mono;

/**
 * Tells a flood from a burst. A queue absorbs a burst, but in a flood it only stays full and costs
 * time and memory. So once it has overflowed, work that would have to queue is refused.
 */
final class Congestion {
    /** A flood is over when nothing has been refused for this long. */
    static final Duration CALM = Duration.ofSeconds(1);

    private final AtomicInteger calls = new AtomicInteger();
    private final LongSupplier nanos;
    private volatile long calmAtNanos;

    Congestion(LongSupplier nanos) {
        this.nanos = nanos;
        this.calmAtNanos = nanos.getAsLong();
    }

    <T> Mono<T> counting(Mono<T> call) {
        return call.doFirst(calls::incrementAndGet).doFinally(_ -> calls.decrementAndGet());
    }

    void refused() {
        calmAtNanos = nanos.getAsLong() + CALM.toNanos();
    }

    /** Whether to refuse new work, which then counts as refused. */
    boolean refuses(int connections) {
        if (calls.get() < connections || calmAtNanos - nanos.getAsLong() <= 0) {
            return false;
        }
        refused();
        return true;
    }
}
