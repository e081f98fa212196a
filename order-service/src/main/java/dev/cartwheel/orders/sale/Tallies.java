package dev.cartwheel.orders.sale;

import dev.cartwheel.store.Loops;
import dev.cartwheel.web.Problem;
import java.time.Duration;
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

    Tallies(SaleMapper mapper, Loops loops) {
        this.mapper = mapper;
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
        unsaved.forEach(
                (key, count) -> {
                    mapper.addTally(key.saleId(), key.name(), count);
                    unsaved.computeIfPresent(
                            key, (_, now) -> now.equals(count) ? null : now - count);
                });
        return INTERVAL;
    }
}
