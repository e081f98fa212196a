package dev.cartwheel.orders.sale;

import dev.cartwheel.store.Loops;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.SalePage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Counts tickets and refusals in memory, and adds them to MySQL every second. A crash loses that
 * second.
 */
@Component
final class Tallies {
    static final String TICKETS = "tickets";

    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private record Key(String saleId, String name) {}

    private final Map<Key, Long> unsaved = new ConcurrentHashMap<>();
    private final SaleMapper mapper;
    private final MeterRegistry metrics;

    Tallies(SaleMapper mapper, Loops loops, MeterRegistry metrics) {
        this.mapper = mapper;
        this.metrics = metrics;
        // Prometheus cannot see the first rise of a counter that it has not seen at zero.
        List.of(
                        TICKETS,
                        SalePage.soldOutProblem().code(),
                        Sale.limitReached().code(),
                        "rate-limited")
                .forEach(this::counter);
        loops.add("sale-tallies", this::save);
    }

    void add(Sale sale, String name, long count) {
        unsaved.merge(new Key(sale.id(), name), count, Long::sum);
    }

    /** Runs a buyer's request, and counts its refusal by code. */
    <T> T countingRefusals(Sale sale, Supplier<T> request) {
        try {
            return request.get();
        } catch (Problem refusal) {
            add(sale, refusal.code(), 1);
            throw refusal;
        }
    }

    private Duration save() {
        unsaved.forEach((key, count) -> {
            mapper.addTally(key.saleId(), key.name(), count);
            counter(key.name()).increment(count.doubleValue());
            unsaved.computeIfPresent(key, (_, now) -> now.equals(count) ? null : now - count);
        });
        return INTERVAL;
    }

    private Counter counter(String name) {
        return name.equals(TICKETS)
                ? metrics.counter("cartwheel.sale.tickets")
                : metrics.counter("cartwheel.sale.refusals", "code", name);
    }
}
