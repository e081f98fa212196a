package dev.cartwheel.orders.order;

import org.jspecify.annotations.Nullable;

/** Where an order goes. Coordinates are WGS-84 degrees. */
public record ShipTo(
        String name,
        String address,
        @Nullable String phone,
        @Nullable Double latitude,
        @Nullable Double longitude) {}
