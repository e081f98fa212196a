package dev.cartwheel.bench.tracks;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.Status;
import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.Route;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A square of about 100 km a side, with vehicles and fences all over it. The same on every run. */
final class Region {
    static final int VEHICLES = 10_000;

    private static final double HALF_SIDE_M = 50_000;
    private static final double METRES_A_DEGREE = 111_195;
    private static final int SECONDS_A_REPORT = 5;
    private static final double SPEED_KMH = 40;
    private static final int CORNERS = 12;

    private final Instant start = Instant.now().minus(Duration.ofDays(1));
    private final Protocol protocol = Protocol.standard();

    static String terminal(int vehicle) {
        return Long.toString(13_000_000_000L + vehicle);
    }

    /** Circles and polygons in turn, with a radius of 100 to 200 m, each for every terminal. */
    static Map<String, Object> fence(int number) {
        var random = new SplittableRandom(-1L - number);
        double north = random.nextDouble(-HALF_SIDE_M, HALF_SIDE_M);
        double east = random.nextDouble(-HALF_SIDE_M, HALF_SIDE_M);
        double radius = random.nextDouble(100, 200);
        if (number % 2 == 0) {
            return Map.of("circle", Map.of("center", place(north, east), "radiusM", radius));
        }
        return Map.of(
                "polygon",
                IntStream.range(0, CORNERS)
                        .mapToDouble(corner -> 2 * Math.PI * corner / CORNERS)
                        .mapToObj(angle ->
                                place(
                                        north + radius * Math.sin(angle),
                                        east + radius * Math.cos(angle)))
                        .toList());
    }

    /**
     * The record that a server would publish for a vehicle's report. Each drives straight, and
     * wraps round at the edge.
     */
    String record(int vehicle, long report) {
        var random = new SplittableRandom(vehicle);
        double heading = random.nextDouble(2 * Math.PI);
        double metres = SPEED_KMH / 3.6 * SECONDS_A_REPORT * report;
        Route.Waypoint at =
                place(
                        Math.IEEEremainder(
                                random.nextDouble(2 * HALF_SIDE_M) + metres * Math.cos(heading),
                                2 * HALF_SIDE_M),
                        Math.IEEEremainder(
                                random.nextDouble(2 * HALF_SIDE_M) + metres * Math.sin(heading),
                                2 * HALF_SIDE_M));
        Instant time = Instant.ofEpochSecond(start.getEpochSecond() + report * SECONDS_A_REPORT);
        var location =
                new Location(
                        0,
                        Status.FIXED.mask(),
                        at.latitude(),
                        at.longitude(),
                        20,
                        SPEED_KMH,
                        (int) Math.toDegrees(heading),
                        time,
                        List.of());
        return "{\"schemaVersion\":1,\"terminal\":\""
                + terminal(vehicle)
                + "\",\"version\":\"2013\",\"receivedAtMs\":"
                + time.toEpochMilli()
                + ",\"messages\":[{\"messageId\":\"0x0200\",\"serial\":1,\"bodyHex\":\""
                + protocol.encode(location, Version.V2013).hex()
                + "\"}]}";
    }

    private static Route.Waypoint place(double northM, double eastM) {
        return new Route.Waypoint(
                degrees(Plan.HOME.latitude(), northM),
                degrees(
                        Plan.HOME.longitude(),
                        eastM / Math.cos(Math.toRadians(Plan.HOME.latitude()))));
    }

    private static double degrees(double origin, double metres) {
        return Math.rint((origin + metres / METRES_A_DEGREE) * 1e6) / 1e6;
    }
}
