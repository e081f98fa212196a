package dev.cartwheel.orders.order;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How an order is on its way.
 *
 * @param version counts the order's shipments
 * @param fenced whether a geofence round the destination is waiting for the vehicle
 */
public record Shipment(
        int version,
        Conveyance by,
        Instant shippedAt,
        boolean fenced,
        @Nullable Instant arrivedAt) {
    /** A terminal of our own fleet, or a carrier and its tracking number. */
    public record Conveyance(
            @Nullable String terminal, @Nullable String carrier, @Nullable String trackingNumber) {}

    public Shipment unfenced(@Nullable Instant arrival) {
        return new Shipment(version, by, shippedAt, false, arrival);
    }
}
