package dev.cartwheel.jt808;

import dev.cartwheel.geo.Place;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** Reports along a meridian, given in metres north of an origin. */
final class Drive {
    final Place origin;
    private Instant time;

    Drive(Place origin, Instant start) {
        this.origin = origin;
        this.time = start;
    }

    Place place(double northM) {
        return new Place(
                Math.rint((origin.latitude() + northM / Place.METRES_A_DEGREE) * 1e6) / 1e6,
                origin.longitude());
    }

    /** Ten seconds after the one before. */
    Location at(double northM, double speedKmh) {
        return report(Status.FIXED.mask(), northM, speedKmh);
    }

    Location withNoFix(double northM) {
        return report(0, northM, 200);
    }

    Location[] through(double... northM) {
        return Arrays.stream(northM).mapToObj(metres -> at(metres, 30)).toArray(Location[]::new);
    }

    void pause(Duration silence) {
        time = time.plus(silence);
    }

    private Location report(long status, double northM, double speedKmh) {
        time = time.plusSeconds(10);
        Place place = place(northM);
        return new Location(
                0, status, place.latitude(), place.longitude(), 0, speedKmh, 0, time, List.of());
    }
}
