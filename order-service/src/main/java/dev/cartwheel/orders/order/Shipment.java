package dev.cartwheel.orders.order;

import dev.cartwheel.events.Geofence;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How an order is on its way.
 *
 * @param version counts the order's shipments
 * @param fence the geofence round the destination, while it is waiting for the vehicle
 */
public record Shipment(
        int version,
        Conveyance by,
        Instant shippedAt,
        @Nullable Geofence fence,
        @Nullable Instant arrivedAt) {
    /** A terminal of our own fleet, or a carrier and its tracking number. */
    public record Conveyance(
            @Nullable String terminal, @Nullable String carrier, @Nullable String trackingNumber) {}

    public Shipment unfenced(@Nullable Instant arrival) {
        return new Shipment(version, by, shippedAt, null, arrival);
    }
}
