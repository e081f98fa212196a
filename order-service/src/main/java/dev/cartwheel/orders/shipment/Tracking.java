package dev.cartwheel.orders.shipment;

import dev.cartwheel.geo.Place;
import dev.cartwheel.orders.order.OrderHead;
import dev.cartwheel.orders.order.Shipment;
import dev.cartwheel.orders.order.Status;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a parcel is, as far as its customer may know.
 *
 * @param distanceM from the vehicle to the destination, in a straight line
 * @param terminal for staff only: it is often the driver's phone number
 */
record Tracking(
        Status status,
        State state,
        @Nullable Instant shippedAt,
        @Nullable Instant arrivedAt,
        @Nullable Place destination,
        @Nullable VehiclePosition position,
        @Nullable Long distanceM,
        @Nullable String carrier,
        @Nullable String trackingNumber,
        @Nullable String terminal) {
    enum State {
        NOT_SHIPPED,
        WITH_CARRIER,
        EN_ROUTE,
        NO_SIGNAL,
        NOT_TRACKED,
        ARRIVED,
        DELIVERED
    }

    /**
     * @param shippedSince a vehicle that left before this is no longer shown
     * @param locate is asked only about a vehicle that may be shown
     */
    static Tracking of(
            OrderHead order,
            boolean forStaff,
            Instant shippedSince,
            Function<String, Optional<VehiclePosition>> locate) {
        Shipment shipment = order.shipment();
        Place destination = order.shipTo().place();
        if (shipment == null) {
            return new Tracking(
                    order.status(),
                    State.NOT_SHIPPED,
                    null,
                    null,
                    destination,
                    null,
                    null,
                    null,
                    null,
                    null);
        }
        Shipment.Conveyance by = shipment.by();
        VehiclePosition position = null;
        Long distanceM = null;
        State state;
        if (order.status() != Status.SHIPPED) {
            state = State.DELIVERED;
        } else if (shipment.arrivedAt() != null) {
            state = State.ARRIVED;
        } else if (by.terminal() == null) {
            state = State.WITH_CARRIER;
        } else if (destination == null || !shipment.shippedAt().isAfter(shippedSince)) {
            state = State.NOT_TRACKED;
        } else {
            position = locate.apply(by.terminal()).orElse(null);
            state = position == null ? State.NO_SIGNAL : State.EN_ROUTE;
            distanceM =
                    position == null
                            ? null
                            : Math.round(
                                    destination.metresTo(
                                            new Place(position.latitude(), position.longitude())));
        }
        return new Tracking(
                order.status(),
                state,
                shipment.shippedAt(),
                shipment.arrivedAt(),
                destination,
                position,
                distanceM,
                by.carrier(),
                by.trackingNumber(),
                forStaff ? by.terminal() : null);
    }
}
