package dev.cartwheel.runtime.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class AskedGaugeTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Test
    void aSilentServerHoldsUpNoScrapeAndIsAskedOnce() {
        var asked = new AtomicInteger();
        var answer = new CompletableFuture<Integer>();
        var gauge =
                new AskedGauge(
                        () -> {
                            asked.incrementAndGet();
                            return answer.get();
                        },
                        0);

        assertThat(gauge.get().doubleValue()).isNaN();
        assertThat(gauge.get().doubleValue()).isNaN();
        await().atMost(PATIENCE).until(() -> asked.get() == 1);

        answer.complete(7);
        await().atMost(PATIENCE).until(() -> gauge.get().doubleValue() == 7);
    }

    @Test
    void aFailureGivesTheValueForNoAnswer() {
        var gauge =
                new AskedGauge(
                        () -> {
                            throw new IOException("down");
                        },
                        -1);

        await().atMost(PATIENCE).until(() -> gauge.get().doubleValue() == -1);
    }
}
