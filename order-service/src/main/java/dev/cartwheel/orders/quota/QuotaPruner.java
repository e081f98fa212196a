package dev.cartwheel.orders.quota;

import dev.cartwheel.store.Loops;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.springframework.stereotype.Component;

/** Deletes the counts of customers with no unpaid order, since a missing row means zero. */
@Component
final class QuotaPruner {
    private static final String PREFIX = QuotaNames.unpaidOrders("");
    private static final int BATCH = 500;
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private final QuotaMapper mapper;
    private String after = "";
    private Duration searched = Duration.ZERO;

    QuotaPruner(QuotaMapper mapper, Loops loops) {
        this.mapper = mapper;
        loops.addShared("quota-pruner", this::prune);
    }

    private Duration prune() {
        long started = System.nanoTime();
        List<String> unused = mapper.unusedAfter(PREFIX, after, BATCH);
        searched = searched.plusNanos(System.nanoTime() - started);
        if (!unused.isEmpty()) {
            mapper.deleteIfUnused(unused);
        }
        if (unused.size() == BATCH) {
            after = unused.getLast();
            return Duration.ZERO;
        }
        // A search reads the row of everyone who has an unpaid order, so a long one is done seldom.
        Duration rest = Collections.max(List.of(INTERVAL, searched.multipliedBy(100)));
        after = "";
        searched = Duration.ZERO;
        return Collections.min(List.of(rest, Duration.ofMinutes(1)));
    }
}
