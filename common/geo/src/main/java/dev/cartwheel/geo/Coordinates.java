package dev.cartwheel.geo;

import org.jspecify.annotations.Nullable;

/**
 * A place as a request gave it, not yet checked.
 *
 * @param datum WGS-84 or GCJ-02
 */
public record Coordinates(
        @Nullable Double latitude, @Nullable Double longitude, @Nullable String datum) {
    public static Coordinates of(Place place) {
        return new Coordinates(place.latitude(), place.longitude(), null);
    }
}
