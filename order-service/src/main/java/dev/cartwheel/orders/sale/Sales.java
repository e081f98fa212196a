package dev.cartwheel.orders.sale;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.SalePage;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Sales as they were at most a quarter of a second ago. MySQL has the last word on any purchase.
 */
@Component
final class Sales {
    private final SaleMapper mapper;
    private final Cache<String, Optional<Sale>> recent =
            Caffeine.newBuilder()
                    .maximumSize(10_000)
                    .expireAfterWrite(Duration.ofMillis(250))
                    .executor(Runnable::run)
                    .build();

    Sales(SaleMapper mapper) {
        this.mapper = mapper;
    }

    Optional<Sale> find(String id) {
        return SalePage.isValidId(id) ? recent.get(id, mapper::find) : Optional.empty();
    }

    Sale get(String id) {
        return find(id).orElseThrow(() -> Problem.notFound("sale"));
    }

    void forget(String id) {
        recent.invalidate(id);
    }
}
