package dev.cartwheel.orders.order.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.Event;
import dev.cartwheel.events.Geofence;
import dev.cartwheel.events.GeofenceEvent;
import dev.cartwheel.events.GeofenceRequest;
import dev.cartwheel.geo.Coordinates;
import dev.cartwheel.geo.Place;
import dev.cartwheel.orders.order.Shipment;
import dev.cartwheel.orders.order.ShipmentSettings;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks jt808-gateway for the geofence round an order's destination, and recognises its answer. */
public final class DestinationFence {
    private static final String PREFIX = "order-";
    private static final Pattern ID = Pattern.compile(PREFIX + "([1-9][0-9]{0,18})");

    private DestinationFence() {}

    /** The order whose fence this would be. */
    public static Optional<Long> orderOf(GeofenceEvent crossing) {
        return Optional.of(ID.matcher(crossing.geofence()))
                .filter(Matcher::matches)
                .map(id -> Long.parseUnsignedLong(id.group(1)));
    }

    static Geofence around(
            Place destination, String terminal, Instant shippedAt, ShipmentSettings settings) {
        return new Geofence(
                null,
                terminal,
                new Geofence.Circle(Coordinates.of(destination), settings.arrivalRadiusM()),
                null,
                null,
                null,
                shippedAt,
                shippedAt.plus(settings.arrivalWindow()),
                null);
    }

    static Event request(long orderId, Shipment shipment) {
        return new GeofenceRequest.Requested(
                PREFIX + orderId, versionFor(shipment), requireNonNull(shipment.fence()));
    }

    static Event withdrawal(long orderId, Shipment shipment) {
        return new GeofenceRequest.Withdrawn(PREFIX + orderId, versionFor(shipment) + 1);
    }

    static boolean isAnswer(GeofenceEvent crossing, Shipment shipment) {
        return crossing.version() == versionFor(shipment)
                && crossing.terminal().equals(shipment.by().terminal());
    }

    /** Leaves a version between two shipments for the withdrawal. */
    private static long versionFor(Shipment shipment) {
        return 2L * shipment.version() - 1;
    }
}
