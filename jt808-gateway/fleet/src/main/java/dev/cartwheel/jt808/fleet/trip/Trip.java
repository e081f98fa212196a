package dev.cartwheel.jt808.fleet.trip;

import dev.cartwheel.geo.Place;
import java.time.Instant;

/**
 * @param drivingSeconds less the stops along the way
 */
record Trip(Stop start, Stop end, long distanceM, long drivingSeconds, double maxSpeedKmh) {
    record Stop(Instant time, double latitude, double longitude) {
        static Stop of(Instant time, Place place) {
            return new Stop(time, place.latitude(), place.longitude());
        }
    }
}
