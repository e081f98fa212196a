package dev.cartwheel.orders.catalog;

import java.util.List;
import java.util.Map;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;

@FeignClient("inventory-service")
interface InventoryClient {
    @PostMapping("/internal/availability")
    Map<String, Long> availability(@RequestBody List<String> skus);
}
