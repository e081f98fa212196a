package dev.cartwheel.orders.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.traffic.rules.Breakers;
import dev.cartwheel.traffic.rules.FlowRules;
import dev.cartwheel.traffic.rules.Gate;
import dev.cartwheel.traffic.rules.Host;
import dev.cartwheel.traffic.rules.HotParameters;
import dev.cartwheel.traffic.rules.RuleBook;
import dev.cartwheel.traffic.rules.SystemRules;
import feign.FeignException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;

class AvailabilityTest {
    private final AtomicInteger calls = new AtomicInteger();
    private volatile Long units = 7L;
    private final Availability availability =
            new Availability(_ -> {
                calls.incrementAndGet();
                if (units == null) {
                    throw new FeignException(503, "down") {};
                }
                return Map.of("A", units);
            });

    @AfterEach
    void close() {
        availability.close();
    }

    @Test
    void theBreakerStopsCallsAfterFailuresAndLetsThemResume() throws IOException {
        var host = new Host(false, Set::of);
        var _ =
                new RuleBook(
                        List.of(
                                new FlowRules(host),
                                new HotParameters(host),
                                new Breakers(),
                                new SystemRules()),
                        host,
                        new Gate(),
                        new ClassPathResource("traffic-baseline.json").getContentAsString(UTF_8));
        units = null;
        for (int i = 0; i < 50; i++) {
            assertThat(availability.ask(List.of("A"))).isEmpty();
        }
        // Three open it; a turn of Sentinel's window or a trial call may add a few.
        assertThat(calls.get()).isBetween(3, 8);

        units = 5L;
        await().untilAsserted(() ->
                assertThat(availability.of(List.of("A", "B"))).isEqualTo(Map.of("A", 5L, "B", 0L)));
    }

    @Test
    void aFloodOfReadersMakesAtMostAHundredCallsASecond() {
        long began = System.nanoTime();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 3000)
                    .mapToObj(i ->
                            CompletableFuture.supplyAsync(
                                    () -> availability.of(List.of("A", "S" + i)), threads))
                    .toList()
                    .forEach(figures -> assertThat(figures.join()).containsEntry("A", 7L));
        }
        long seconds = Duration.ofNanos(System.nanoTime() - began).toSeconds();

        assertThat(calls.get()).isLessThanOrEqualTo((int) (100 * (seconds + 2)));
    }
}
