package dev.cartwheel.jt808.fleet.fence;

import dev.cartwheel.geo.Place;
import java.util.List;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;

/** The area of a fence. Its edge is inside. */
sealed interface Shape {
    /** In degrees, with the longitude as x. */
    Envelope bounds();

    boolean contains(Place place);

    boolean isWithin(Place place, double metres);

    record Disc(Place center, double radiusM) implements Shape {
        @Override
        public Envelope bounds() {
            double north = radiusM / Place.METRES_A_DEGREE;
            double poleward = Math.min(90, Math.abs(center.latitude()) + north);
            double east = north / Math.cos(Math.toRadians(poleward));
            boolean wraps = Math.abs(center.longitude()) + east > 180;
            return new Envelope(
                    wraps ? -180 : center.longitude() - east,
                    wraps ? 180 : center.longitude() + east,
                    center.latitude() - north,
                    center.latitude() + north);
        }

        @Override
        public boolean contains(Place place) {
            return isWithin(place, 0);
        }

        @Override
        public boolean isWithin(Place place, double metres) {
            return center.metresTo(place) <= radiusM + metres;
        }
    }

    /**
     * A polygon whose sides are straight in degrees. It is held in metres, to measure the margin.
     */
    final class Outline implements Shape {
        private static final GeometryFactory GEOMETRY = new GeometryFactory();

        private final Envelope bounds = new Envelope();
        private final double metresEastADegree;
        private final Polygon polygon;
        private final IndexedPointInAreaLocator locator;

        Outline(List<Place> corners) {
            corners.forEach(
                    corner -> bounds.expandToInclude(corner.longitude(), corner.latitude()));
            metresEastADegree = Place.METRES_A_DEGREE * Math.cos(Math.toRadians(bounds.centre().y));
            polygon =
                    GEOMETRY.createPolygon(
                            Stream.concat(corners.stream(), Stream.of(corners.getFirst()))
                                    .map(this::project)
                                    .toArray(Coordinate[]::new));
            locator = new IndexedPointInAreaLocator(polygon);
        }

        boolean isSimple() {
            return polygon.isValid();
        }

        @Override
        public Envelope bounds() {
            return bounds;
        }

        @Override
        public boolean contains(Place place) {
            return locator.locate(project(place)) != Location.EXTERIOR;
        }

        @Override
        public boolean isWithin(Place place, double metres) {
            return contains(place)
                    || polygon.isWithinDistance(GEOMETRY.createPoint(project(place)), metres);
        }

        private Coordinate project(Place place) {
            return new Coordinate(
                    place.longitude() * metresEastADegree,
                    place.latitude() * Place.METRES_A_DEGREE);
        }
    }
}
