package dev.cartwheel.bench.orders;

import dev.cartwheel.store.Loop;
import dev.cartwheel.store.Loops;
import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;

/** Has the relay look at the outbox once a second, and keeps commits from waking it. */
final class PollingRelay {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    @Bean
    @Primary
    Loops pollingLoops() {
        return new Loops() {
            @Override
            public Loop addShared(String name, Supplier<Duration> step) {
                if (!name.equals("outbox-relay")) return super.addShared(name, step);
                super.addShared(
                        name,
                        () -> {
                            long start = System.nanoTime();
                            boolean moreIsWaiting = step.get().isZero();
                            return moreIsWaiting
                                    ? Duration.ZERO
                                    : INTERVAL.minusNanos(System.nanoTime() - start);
                        });
                // Wake-ups go to a loop that is never started.
                return new Loops().add(name, step);
            }
        };
    }
}
