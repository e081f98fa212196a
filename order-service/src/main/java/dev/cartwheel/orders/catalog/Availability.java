package dev.cartwheel.orders.catalog;

import com.alibaba.csp.sentinel.Entry;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.Tracer;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.RateLimiter;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.store.OutageLog;
import dev.cartwheel.traffic.rules.Switches;
import dev.cartwheel.web.Problem;
import feign.FeignException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Asks inventory-service how many units can be ordered. Every result leaves out the SKUs that it
 * could not tell about.
 *
 * <p>Public readers share calls, one at a time and at a bounded rate. Figures are reused only when
 * readers crowd in, so a quiet shop shows its stock as it is.
 */
@Component
final class Availability implements AutoCloseable {
    private static final int CALLS_A_SECOND = 100;

    /** The longest SKUs then still fit the limit on a JSON body. */
    private static final int SKUS_A_CALL = 250;

    private static final int SKUS_A_ROUND = 10_000;

    private final InventoryClient inventory;
    private final RateLimiter pace = RateLimiter.create(CALLS_A_SECOND);
    private final Cache<String, Long> recent =
            Caffeine.newBuilder()
                    .maximumSize(50_000)
                    .expireAfterWrite(Duration.ofMillis(500))
                    .executor(Runnable::run)
                    .build();
    private final GroupCommit<List<String>, Map<String, Long>> readers;
    private final OutageLog outages = new OutageLog("Asking inventory-service what is available");

    Availability(InventoryClient inventory) {
        this.inventory = inventory;
        this.readers =
                new GroupCommit<>(
                        "availability",
                        new GroupCommit.Limits(4096, 4096, Duration.ofSeconds(2)),
                        this::askFor);
    }

    /** For anyone. A figure is at most half a second old. */
    Map<String, Long> of(List<String> skus) {
        Map<String, Long> known = recent.getAllPresent(skus);
        if (known.size() == skus.size()) {
            return known;
        }
        try {
            return readers.commit(skus);
        } catch (Problem tooBusy) {
            return known;
        }
    }

    /** One call of its own, under the circuit breaker. */
    Map<String, Long> ask(List<String> skus) {
        try (Entry call = SphU.entry(Switches.AVAILABILITY)) {
            try {
                Map<String, Long> stocked = inventory.availability(skus);
                return skus.stream()
                        .collect(
                                Collectors.toMap(sku -> sku, sku -> stocked.getOrDefault(sku, 0L)));
            } catch (FeignException e) {
                Tracer.traceEntry(e, call);
                outages.failed(e);
                return Map.of();
            }
        } catch (BlockException open) {
            return Map.of();
        }
    }

    @Override
    public void close() {
        readers.close();
    }

    private List<Map<String, Long>> askFor(List<List<String>> callers) {
        List<String> wanted =
                callers.stream().flatMap(List::stream).distinct().limit(SKUS_A_ROUND).toList();
        Map<String, Long> known = new HashMap<>(recent.getAllPresent(wanted));
        List<String> unknown = wanted.stream().filter(sku -> !known.containsKey(sku)).toList();
        for (List<String> part : Lists.partition(unknown, SKUS_A_CALL)) {
            boolean busy = pace.acquire() > 0 || callers.size() > 1;
            Map<String, Long> figures = ask(part);
            if (figures.isEmpty()) {
                break;
            } else if (busy) {
                recent.putAll(figures);
            }
            known.putAll(figures);
        }
        return Collections.nCopies(callers.size(), known);
    }
}
