package dev.cartwheel.orders.sale;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.SalePage;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/**
 * Sales as they were at most a quarter of a second ago. MySQL has the last word on any purchase.
 */
@Component
final class Sales {
    static final Duration MOST_AGE = Duration.ofMillis(250);

    private final SaleMapper mapper;

    /** Asynchronous, so that all who wait for one read also share its failure. */
    private final AsyncCache<String, Optional<Sale>> recent =
            Caffeine.newBuilder()
                    .maximumSize(10_000)
                    .expireAfter(Expiry.writing((String _, Optional<Sale> sale) -> life(sale)))
                    .executor(Runnable::run)
                    .buildAsync();

    Sales(SaleMapper mapper) {
        this.mapper = mapper;
    }

    Optional<Sale> find(String id) {
        return SalePage.isValidId(id)
                ? recent.get(id, (_, _) -> read(id)).join()
                : Optional.empty();
    }

    Sale get(String id) {
        return find(id).orElseThrow(() -> Problem.notFound("sale"));
    }

    void forget(String id) {
        recent.synchronous().invalidate(id);
    }

    /** Once any instance has shown a new sale as open, no other may still turn its buyers away. */
    private static Duration life(Optional<Sale> sale) {
        return sale.filter(it -> it.phase() != Sale.Phase.PREPARING).isPresent()
                ? MOST_AGE
                : Duration.ZERO;
    }

    private CompletableFuture<Optional<Sale>> read(String id) {
        return CompletableFuture.supplyAsync(() -> mapper.find(id), Thread::startVirtualThread);
    }
}
