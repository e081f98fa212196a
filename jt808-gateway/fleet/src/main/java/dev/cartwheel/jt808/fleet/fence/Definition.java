package dev.cartwheel.jt808.fleet.fence;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.Geofence;
import dev.cartwheel.geo.Coordinates;
import dev.cartwheel.geo.Datum;
import dev.cartwheel.geo.Place;
import dev.cartwheel.jt808.fleet.registry.Terminals;
import dev.cartwheel.jt808.fleet.track.Sighting;
import dev.cartwheel.web.Places;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A {@link Geofence} that has been checked, in WGS-84. It has a circle or a polygon. */
record Definition(
        @Nullable String name,
        @Nullable String terminal,
        Shape.@Nullable Disc circle,
        @Nullable List<Place> polygon,
        int marginM,
        @Nullable Integer speedLimitKmh,
        @Nullable Instant startsAt,
        @Nullable Instant endsAt) {
    private static final long USUAL_MARGIN_M = 50;
    private static final int MAX_CORNERS = 1000;
    private static final int MAX_RADIUS_M = 1_000_000;

    /**
     * @throws Problem naming every bad field
     */
    static Definition check(Geofence given) {
        var violations = new Violations();
        Datum datum = Places.datum(violations, "datum", given.datum(), Datum.WGS84);
        if ((given.circle() == null) == (given.polygon() == null)) {
            violations.add("circle", "or polygon is required, but not both");
        }
        if (given.startsAt() != null
                && given.endsAt() != null
                && !given.endsAt().isAfter(given.startsAt())) {
            violations.add("endsAt", "must be after startsAt");
        }
        var checked =
                new Definition(
                        violations.optionalText("name", given.name(), 100),
                        given.terminal() == null
                                ? null
                                : Terminals.check(violations, "terminal", given.terminal()),
                        given.circle() == null ? null : circle(violations, given.circle(), datum),
                        given.polygon() == null
                                ? null
                                : corners(violations, given.polygon(), datum),
                        (int)
                                violations.number(
                                        "marginM",
                                        Objects.requireNonNullElse(given.marginM(), USUAL_MARGIN_M),
                                        0,
                                        10_000),
                        given.speedLimitKmh() == null
                                ? null
                                : (int)
                                        violations.number(
                                                "speedLimitKmh", given.speedLimitKmh(), 5, 300),
                        given.startsAt(),
                        given.endsAt());
        violations.refuseIfAny();
        if (checked.shape() instanceof Shape.Outline outline) {
            if (outline.bounds().getWidth() > 180) {
                throw Problem.invalid(
                        "polygon", "must not cross the 180th meridian, or span over 180 degrees");
            } else if (!outline.isSimple()) {
                throw Problem.invalid(
                        "polygon", "must enclose an area, and not cross or touch itself");
            }
        }
        return checked;
    }

    Shape shape() {
        return circle != null ? circle : new Shape.Outline(requireNonNull(polygon));
    }

    /** Whether vehicles that were inside the earlier fence can be taken to be inside this one. */
    boolean continues(Definition earlier) {
        return Objects.equals(terminal, earlier.terminal)
                && Objects.equals(startsAt, earlier.startsAt);
    }

    /** Terminals tell the time in whole seconds, so within the first second the arrival decides. */
    boolean covers(Sighting sighting) {
        return (startsAt == null
                        || (sighting.time().getEpochSecond() >= startsAt.getEpochSecond()
                                && !sighting.receivedAt().isBefore(startsAt)))
                && (endsAt == null || !sighting.time().isAfter(endsAt));
    }

    private static Shape.Disc circle(Violations violations, Geofence.Circle given, Datum datum) {
        double radiusM = Objects.requireNonNullElse(given.radiusM(), 0.0);
        if (!(radiusM >= 1 && radiusM <= MAX_RADIUS_M)) {
            violations.add("circle.radiusM", "must be from 1 to " + MAX_RADIUS_M);
        }
        return new Shape.Disc(
                Places.check(violations, "circle.center", given.center(), datum), radiusM);
    }

    private static List<Place> corners(
            Violations violations, List<@Nullable Coordinates> given, Datum datum) {
        if (given.size() < 3 || given.size() > MAX_CORNERS) {
            violations.add("polygon", "must have 3 to " + MAX_CORNERS + " corners");
            return List.of();
        }
        return IntStream.range(0, given.size())
                .mapToObj(i -> Places.check(violations, "polygon[" + i + "]", given.get(i), datum))
                .toList();
    }
}
