package dev.cartwheel.orders.shipment;

import org.jspecify.annotations.Nullable;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;

@FeignClient("jt808-gateway")
interface FleetClient {
    record Vehicle(@Nullable VehiclePosition position) {}

    @GetMapping("/api/v1/terminals/{number}")
    Vehicle terminal(
            @PathVariable String number,
            @RequestHeader(HttpHeaders.AUTHORIZATION) String authorization);
}
