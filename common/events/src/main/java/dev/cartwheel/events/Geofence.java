package dev.cartwheel.events;

import dev.cartwheel.geo.Coordinates;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a geofence is to be: a circle or a polygon. jt808-gateway checks it.
 *
 * @param terminal the only one that it applies to; null for all
 * @param marginM how far outside a vehicle must be to have left
 * @param datum of the points that name none
 */
public record Geofence(
        @Nullable String name,
        @Nullable String terminal,
        @Nullable Circle circle,
        @Nullable List<@Nullable Coordinates> polygon,
        @Nullable Long marginM,
        @Nullable Long speedLimitKmh,
        @Nullable Instant startsAt,
        @Nullable Instant endsAt,
        @Nullable String datum) {
    public record Circle(@Nullable Coordinates center, @Nullable Double radiusM) {}
}
