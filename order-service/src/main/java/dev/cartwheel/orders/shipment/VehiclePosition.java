package dev.cartwheel.orders.shipment;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The part of a terminal's position that a customer may see.
 *
 * @param time null if the terminal sent no real date
 */
record VehiclePosition(
        @Nullable Instant time,
        Instant receivedAt,
        double latitude,
        double longitude,
        double speedKmh,
        int heading) {}
