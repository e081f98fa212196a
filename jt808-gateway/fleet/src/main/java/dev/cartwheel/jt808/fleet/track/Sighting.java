package dev.cartwheel.jt808.fleet.track;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.geo.Place;
import java.time.Instant;
import java.util.Optional;

/** A report that says where a vehicle was, and when. */
public record Sighting(
        String terminal, Instant time, Instant receivedAt, Place place, double speedKmh) {
    /**
     * Nothing without a fix. A report with no believable time is dated by its arrival, unless it
     * came in a batch and so may be of any age.
     */
    public static Optional<Sighting> of(Report report) {
        Point point = report.point();
        if (!point.fixed(report.location()) || (point.suspect() && report.point().batched())) {
            return Optional.empty();
        }
        return Optional.of(
                new Sighting(
                        point.terminal(),
                        point.suspect() ? point.receivedAt() : point.at(),
                        point.receivedAt(),
                        new Place(
                                requireNonNull(point.latitude()),
                                requireNonNull(point.longitude())),
                        report.location().speedKmh()));
    }
}
