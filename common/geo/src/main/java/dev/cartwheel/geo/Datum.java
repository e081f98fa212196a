package dev.cartwheel.geo;

import java.util.Arrays;
import java.util.Optional;

/** A coordinate system. */
public enum Datum {
    WGS84("WGS-84"),

    /** China's mandated system: WGS-84 moved by a few hundred metres, inside China only. */
    GCJ02("GCJ-02");

    // The Krasovsky 1940 ellipsoid.
    private static final double RADIUS_M = 6_378_245;
    private static final double ECCENTRICITY_SQUARED = 0.006693421622965943;

    private final String label;

    Datum(String label) {
        this.label = label;
    }

    /** Takes either case, with a hyphen, a space or neither. */
    public static Optional<Datum> parse(String text) {
        return Arrays.stream(values())
                .filter(datum ->
                        datum.name().equalsIgnoreCase(text.replace("-", "").replace(" ", "")))
                .findFirst();
    }

    public String label() {
        return label;
    }

    /**
     * The shift has no closed inverse, but varies so slowly that three steps reach a millimetre.
     */
    public Place toWgs84(Place reported) {
        if (this == WGS84 || !isInChina(reported)) {
            return reported;
        }
        Place guess = reported;
        for (int step = 0; step < 3; step++) {
            Place shift = shiftAt(guess);
            guess =
                    new Place(
                            reported.latitude() - shift.latitude(),
                            reported.longitude() - shift.longitude());
        }
        return rounded(guess.latitude(), guess.longitude());
    }

    public Place fromWgs84(Place place) {
        if (this == WGS84 || !isInChina(place)) {
            return place;
        }
        Place shift = shiftAt(place);
        return rounded(place.latitude() + shift.latitude(), place.longitude() + shift.longitude());
    }

    private static Place rounded(double latitude, double longitude) {
        return new Place(Math.rint(latitude * 1e6) / 1e6, Math.rint(longitude * 1e6) / 1e6);
    }

    private static boolean isInChina(Place place) {
        return place.latitude() >= 0.8293
                && place.latitude() <= 55.8271
                && place.longitude() >= 72.004
                && place.longitude() <= 137.8347;
    }

    /** The published polynomial and waves give metres, which the ellipsoid turns into degrees. */
    private static Place shiftAt(Place place) {
        double x = place.longitude() - 105;
        double y = place.latitude() - 35;
        double common = 0.1 * x * y + wave(20, 6 * x) + wave(20, 2 * x);
        double root = Math.sqrt(Math.abs(x));
        double northM =
                common
                        - 100
                        + 2 * x
                        + 3 * y
                        + 0.2 * y * y
                        + 0.2 * root
                        + wave(20, y)
                        + wave(40, y / 3)
                        + wave(160, y / 12)
                        + wave(320, y / 30);
        double eastM =
                common
                        + 300
                        + x
                        + 2 * y
                        + 0.1 * x * x
                        + 0.1 * root
                        + wave(20, x)
                        + wave(40, x / 3)
                        + wave(150, x / 12)
                        + wave(300, x / 30);
        double phi = Math.toRadians(place.latitude());
        double w = Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.sin(phi) * Math.sin(phi));
        return new Place(
                Math.toDegrees(northM * w * w * w / (RADIUS_M * (1 - ECCENTRICITY_SQUARED))),
                Math.toDegrees(eastM * w / (RADIUS_M * Math.cos(phi))));
    }

    private static double wave(double amplitude, double halfTurns) {
        return amplitude * Math.sin(halfTurns * Math.PI) * 2 / 3;
    }
}
