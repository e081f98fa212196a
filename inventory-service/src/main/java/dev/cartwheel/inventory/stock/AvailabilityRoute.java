package dev.cartwheel.inventory.stock;

import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.annotation.SentinelResource;
import dev.cartwheel.traffic.rules.Switches;
import dev.cartwheel.web.servlet.Public;
import io.swagger.v3.oas.annotations.Hidden;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/**
 * Tells order-service what the public catalogue shows as available. The gateway does not route
 * here.
 */
@Hidden
@RestController
final class AvailabilityRoute {
    private final StockMapper stocks;

    AvailabilityRoute(StockMapper stocks) {
        this.stocks = stocks;
    }

    /** A SKU that was never stocked is left out. */
    @Public
    @PostMapping("/internal/availability")
    @SentinelResource(value = Switches.AVAILABILITY, entryType = EntryType.IN)
    Map<String, Long> availability(@RequestBody List<String> skus) {
        return skus.isEmpty()
                ? Map.of()
                : stocks.find(skus).stream()
                        .collect(Collectors.toMap(Stock::sku, Stock::available));
    }
}
