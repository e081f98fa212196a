package dev.cartwheel.web;

import dev.cartwheel.geo.Coordinates;
import dev.cartwheel.geo.Datum;
import dev.cartwheel.geo.Place;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks the coordinates of a request, in the manner of {@link Violations}. */
public final class Places {
    private Places() {}

    /** Blank counts as absent. */
    public static Datum datum(
            Violations violations, String field, @Nullable String text, Datum ifAbsent) {
        Optional<Datum> parsed =
                text == null || text.isBlank() ? Optional.of(ifAbsent) : Datum.parse(text);
        if (parsed.isEmpty()) {
            violations.add(field, "must be WGS-84 or GCJ-02");
        }
        return parsed.orElse(ifAbsent);
    }

    /**
     * @param usual the datum of coordinates that name none
     * @return the place in WGS-84
     */
    public static Place check(
            Violations violations, String field, @Nullable Coordinates given, Datum usual) {
        if (given == null) {
            violations.add(field, "is required");
            return new Place(0, 0);
        }
        var place =
                new Place(
                        degrees(violations, field + ".latitude", given.latitude(), 90),
                        degrees(violations, field + ".longitude", given.longitude(), 180));
        return datum(violations, field + ".datum", given.datum(), usual).toWgs84(place);
    }

    private static double degrees(
            Violations violations, String field, @Nullable Double value, int max) {
        if (value == null) {
            violations.add(field, "is required with the other coordinate");
        } else if (Math.abs(value) <= max) {
            return value;
        } else {
            violations.add(field, "must be from -" + max + " to " + max);
        }
        return 0;
    }
}
