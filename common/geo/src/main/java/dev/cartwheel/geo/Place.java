package dev.cartwheel.geo;

/** Signed degrees, of WGS-84 unless it is said otherwise. */
public record Place(double latitude, double longitude) {
    private static final double EARTH_RADIUS_M = 6_371_008.8;

    /** Along a meridian. */
    public static final double METRES_A_DEGREE = Math.toRadians(EARTH_RADIUS_M);

    /** The great circle of a sphere, which is within 0.6% of the ellipsoid's distance. */
    public double metresTo(Place other) {
        double north = Math.sin(Math.toRadians(other.latitude - latitude) / 2);
        double east = Math.sin(Math.toRadians(other.longitude - longitude) / 2);
        double narrowing =
                Math.cos(Math.toRadians(latitude)) * Math.cos(Math.toRadians(other.latitude));
        return 2
                * EARTH_RADIUS_M
                * Math.asin(Math.min(1, Math.sqrt(north * north + narrowing * east * east)));
    }
}
