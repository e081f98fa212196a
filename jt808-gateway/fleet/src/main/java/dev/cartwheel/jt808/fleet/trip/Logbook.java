package dev.cartwheel.jt808.fleet.trip;

import dev.cartwheel.geo.Place;
import dev.cartwheel.jt808.fleet.track.Sighting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a vehicle's positions, oldest first, into trips. It touches no store. */
final class Logbook {
    /** A stop this long ends a trip. */
    static final Duration REST = Duration.ofMinutes(5);

    private static final double SHORTEST_TRIP_M = 200;
    private static final double DRIFT_M = 50;
    private static final double MOVING_KMH = 5;
    private static final double IMPOSSIBLE_KMH = 300;

    /** After so many impossible positions in a row, it was the one before them that was wrong. */
    private static final int DOUBTS = 3;

    private final Instant opens;
    private final List<Trip> trips = new ArrayList<>();
    private @Nullable Sighting last;

    /** Where the vehicle last moved to. Drift is measured from here, so a crawl still adds up. */
    private Place anchor = new Place(0, 0);

    private Trip.@Nullable Stop start;
    private Instant movedAt = Instant.EPOCH;
    private double distanceM;
    private long drivingMs;
    private double maxSpeedKmh;
    private int doubts;
    private int read;

    /**
     * @param opens earlier positions only tell where the vehicle starts from
     */
    Logbook(Instant opens) {
        this.opens = opens;
    }

    void add(Sighting next) {
        read++;
        if (last == null || next.time().isBefore(opens)) {
            restartAt(next);
            return;
        }
        long millis = Duration.between(last.time(), next.time()).toMillis();
        // Positions of one second are stored in no order, and would zigzag.
        if (millis <= 0) {
            return;
        }
        double impliedKmh = last.place().metresTo(next.place()) * 3600 / millis;
        if (impliedKmh > IMPOSSIBLE_KMH) {
            if (++doubts == DOUBTS) {
                restartAt(next);
            }
            return;
        }
        double metres = anchor.metresTo(next.place());
        if (metres > DRIFT_M || Math.max(last.speedKmh(), next.speedKmh()) >= MOVING_KMH) {
            boolean wasOff = millis >= REST.toMillis() && impliedKmh < MOVING_KMH;
            move(wasOff ? next.time() : last.time(), next, metres);
        }
        last = next;
        doubts = 0;
    }

    int positionsRead() {
        return read;
    }

    /** Ends the trip under way, and gives them all. */
    List<Trip> close() {
        if (start != null && distanceM >= SHORTEST_TRIP_M) {
            trips.add(
                    new Trip(
                            start,
                            Trip.Stop.of(movedAt, anchor),
                            Math.round(distanceM),
                            drivingMs / 1000,
                            maxSpeedKmh));
        }
        start = null;
        distanceM = 0;
        drivingMs = 0;
        maxSpeedKmh = 0;
        return trips;
    }

    private void move(Instant from, Sighting to, double metres) {
        if (start == null || !from.isBefore(movedAt.plus(REST))) {
            close();
            start = Trip.Stop.of(from, anchor);
        }
        distanceM += metres;
        drivingMs += Duration.between(from, to.time()).toMillis();
        maxSpeedKmh = Math.max(maxSpeedKmh, to.speedKmh());
        anchor = to.place();
        movedAt = to.time();
    }

    private void restartAt(Sighting sighting) {
        last = sighting;
        anchor = sighting.place();
        doubts = 0;
    }
}
