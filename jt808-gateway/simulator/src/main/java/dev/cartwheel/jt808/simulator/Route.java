package dev.cartwheel.jt808.simulator;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A way along straight lines at a steady speed. Distances are good for a city, not a continent. */
public record Route(List<Waypoint> waypoints, double speedKmh, boolean repeats) {
    private static final double METRES_PER_DEGREE = 111_195;

    /** A point in signed degrees. */
    public record Waypoint(double latitude, double longitude) {
        public Waypoint {
            if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) {
                throw new IllegalArgumentException(
                        "a point is a latitude within 90 and then a longitude within 180");
            }
        }
    }

    record Fix(Waypoint point, int heading, double speedKmh, double travelledM) {}

    public Route {
        waypoints = List.copyOf(waypoints);
        if (waypoints.isEmpty()) throw new IllegalArgumentException("a route needs a point");
        if (!(speedKmh >= 0 && speedKmh <= 6553))
            throw new IllegalArgumentException("the speed must be from 0 to 6553 km/h");
    }

    /** Drives through the points and parks at the last. */
    public static Route through(double speedKmh, Waypoint... waypoints) {
        return new Route(List.of(waypoints), speedKmh, false);
    }

    /** An endless round of a few kilometres near a point, always the same for one seed. */
    public static Route around(Waypoint centre, double speedKmh, long seed) {
        var random = new SplittableRandom(seed);
        List<Waypoint> stops =
                Stream.generate(() ->
                                new Waypoint(
                                        Math.clamp(
                                                centre.latitude() + random.nextDouble(-0.03, 0.03),
                                                -90,
                                                90),
                                        Math.clamp(
                                                centre.longitude() + random.nextDouble(-0.03, 0.03),
                                                -180,
                                                180)))
                        .limit(5)
                        .toList();
        return new Route(stops, speedKmh, true);
    }

    Fix after(long millis) {
        int legs = repeats ? waypoints.size() : waypoints.size() - 1;
        double length = 0;
        for (int leg = 0; leg < legs; leg++) length += Math.hypot(northM(leg), eastM(leg));
        double travelled = speedKmh / 3600 * millis;
        double left = repeats && length > 0 ? travelled % length : travelled;
        for (int leg = 0; leg < legs; leg++) {
            double legLength = Math.hypot(northM(leg), eastM(leg));
            if (left < legLength) return along(leg, left / legLength, travelled);
            left -= legLength;
        }
        return new Fix(waypoints.getLast(), 0, 0, length);
    }

    private Fix along(int leg, double share, double travelledM) {
        Waypoint from = waypoints.get(leg);
        Waypoint to = end(leg);
        var point =
                new Waypoint(
                        from.latitude() + share * (to.latitude() - from.latitude()),
                        from.longitude() + share * (to.longitude() - from.longitude()));
        int heading =
                Math.floorMod(Math.round(Math.toDegrees(Math.atan2(eastM(leg), northM(leg)))), 360);
        return new Fix(point, heading, speedKmh, travelledM);
    }

    private Waypoint end(int leg) {
        return waypoints.get((leg + 1) % waypoints.size());
    }

    private double northM(int leg) {
        return (end(leg).latitude() - waypoints.get(leg).latitude()) * METRES_PER_DEGREE;
    }

    private double eastM(int leg) {
        Waypoint from = waypoints.get(leg);
        return (end(leg).longitude() - from.longitude())
                * METRES_PER_DEGREE
                * Math.cos(Math.toRadians(from.latitude()));
    }
}
