package dev.cartwheel.orders.order;

import dev.cartwheel.geo.Place;
import org.jspecify.annotations.Nullable;

/** Where an order goes. Coordinates are WGS-84 degrees. */
public record ShipTo(
        String name,
        String address,
        @Nullable String phone,
        @Nullable Double latitude,
        @Nullable Double longitude) {
    public @Nullable Place place() {
        return latitude == null || longitude == null ? null : new Place(latitude, longitude);
    }

    /** Keeps the address out of logs and messages. */
    @Override
    public String toString() {
        return "ShipTo[***]";
    }
}
