package dev.cartwheel.orders.flow;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.orders.order.Status;
import dev.cartwheel.orders.order.Timeline;
import dev.cartwheel.runtime.observe.AskedGauge;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** Counts what this instance has committed. The writers call it, so no request waits for it. */
@Component
public final class OrderMetrics {
    private final Counter ordinary;
    private final Counter inSales;
    private final Map<Status, Counter> entered = new EnumMap<>(Status.class);
    private final Timer reserving;

    OrderMetrics(MeterRegistry metrics, FlowMapper mapper, Clock clock) {
        this.ordinary = metrics.counter("cartwheel.orders.placed", "kind", "ordinary");
        this.inSales = metrics.counter("cartwheel.orders.placed", "kind", "sale");
        for (Status status : EnumSet.complementOf(EnumSet.of(Status.PENDING))) {
            String label = status.name().toLowerCase(Locale.ROOT);
            entered.put(status, metrics.counter("cartwheel.orders.moved", "status", label));
        }
        this.reserving =
                Timer.builder("cartwheel.orders.reserve")
                        .description("From placing an order to its reservation")
                        .serviceLevelObjectives(
                                LongStream.of(
                                                25, 50, 100, 250, 500, 1000, 2500, 5000, 15_000,
                                                60_000)
                                        .mapToObj(Duration::ofMillis)
                                        .toArray(Duration[]::new))
                        .register(metrics);
        AskedGauge.builder(
                        "cartwheel.orders.pending.age",
                        () ->
                                mapper.oldestPending()
                                        .map(at ->
                                                Math.max(0, clock.millis() - at.toEpochMilli())
                                                        / 1000.0)
                                        .orElse(0.0))
                .baseUnit("seconds")
                .description("How long the oldest PENDING order has waited")
                .register(metrics);
        AskedGauge.builder("cartwheel.refunds.due", mapper::countRefundsDue)
                .description("Refunds not yet settled, up to 100,000")
                .register(metrics);
    }

    public void placed(boolean inSale) {
        (inSale ? inSales : ordinary).increment();
    }

    public void moved(Instant placedAt, Timeline.Step step) {
        requireNonNull(entered.get(step.status())).increment();
        if (step.status() == Status.RESERVED) {
            // Instances' clocks differ, and a timer would drop a negative time.
            long millis = step.at().toEpochMilli() - placedAt.toEpochMilli();
            reserving.record(Duration.ofMillis(Math.max(0, millis)));
        }
    }
}
