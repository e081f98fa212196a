package dev.cartwheel.orders.order.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.Geofence;
import dev.cartwheel.events.GeofenceEvent;
import dev.cartwheel.events.ShipmentEvent;
import dev.cartwheel.geo.Place;
import dev.cartwheel.orders.order.Shipment;
import dev.cartwheel.orders.order.ShipmentSettings;
import dev.cartwheel.orders.order.Status;
import dev.cartwheel.web.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules of an order's life after it is paid. None asks anything new of inventory-service. */
public final class Shipping {
    private static final Duration FIRST_REPEAT = Duration.ofMinutes(1);

    private final OrderState order;
    private final Instant now;
    private @Nullable Shipment shipment;

    Shipping(OrderState order, @Nullable Shipment stored, Instant now) {
        this.order = order;
        this.shipment = stored;
        this.now = now;
    }

    /** A repeat changes nothing, so it cannot prolong the view of the vehicle. */
    public void ship(
            Shipment.Conveyance by, @Nullable Place destination, ShipmentSettings settings) {
        Status status = order.status();
        if (status == Status.DELIVERED) {
            throw new Problem(409, "already-delivered", "The order has been delivered");
        } else if (status != Status.PAID && status != Status.SHIPPED) {
            throw new Problem(
                    409, "not-paid", "Only a paid order can be shipped; this one is " + status);
        }
        Shipment earlier = shipment;
        if (earlier == null) {
            order.enter(Status.SHIPPED, null);
        } else if (earlier.by().equals(by)) {
            return;
        }
        Geofence fence =
                by.terminal() == null || destination == null
                        ? null
                        : DestinationFence.around(destination, by.terminal(), now, settings);
        var next = new Shipment(earlier == null ? 1 : earlier.version() + 1, by, now, fence, null);
        if (fence != null) {
            requestFence(next);
        } else if (earlier != null) {
            withdrawFence(earlier);
        }
        record(next, ShipmentEvent.Change.SHIPPED, now);
    }

    /** A repeat, and the crossing of a vehicle that no longer has the parcel, change nothing. */
    public void entered(GeofenceEvent crossing) {
        if (shipment != null
                && shipment.fence() != null
                && DestinationFence.isAnswer(crossing, shipment)) {
            // The terminal's clock has whole seconds, and may be a little ahead.
            Instant at =
                    Collections.max(
                            List.of(
                                    shipment.shippedAt(),
                                    Collections.min(List.of(crossing.at(), now))));
            withdrawFence(shipment);
            record(shipment.unfenced(at), ShipmentEvent.Change.ARRIVED, at);
        }
    }

    public void deliver() {
        if (shipment == null) {
            throw new Problem(
                    409,
                    "not-shipped",
                    "Only a shipped order can be delivered; this one is " + order.status());
        }
        if (order.status() == Status.SHIPPED) {
            order.enter(Status.DELIVERED, null);
            withdrawFence(shipment);
            record(shipment.unfenced(shipment.arrivedAt()), ShipmentEvent.Change.DELIVERED, now);
        }
    }

    @Nullable Shipment shipment() {
        return shipment;
    }

    /**
     * When to ask for the fence again, if ever. Nothing confirms a request and Kafka can lose one,
     * so it is repeated each time the shipment's age has doubled.
     */
    @Nullable Instant dueAt() {
        if (shipment == null || shipment.fence() == null) {
            return null;
        }
        Instant next =
                now.plus(
                        Collections.max(
                                List.of(
                                        FIRST_REPEAT,
                                        Duration.between(shipment.shippedAt(), now))));
        return next.isBefore(requireNonNull(shipment.fence().endsAt())) ? next : null;
    }

    void repeatRequest() {
        if (shipment != null && shipment.fence() != null) {
            requestFence(shipment);
        }
    }

    private void requestFence(Shipment of) {
        order.tell(DestinationFence.request(order.before().id(), of));
    }

    private void withdrawFence(Shipment of) {
        if (of.fence() != null) {
            order.tell(DestinationFence.withdrawal(order.before().id(), of));
        }
    }

    private void record(Shipment next, ShipmentEvent.Change change, Instant at) {
        shipment = next;
        order.setTimer();
        Standing stored = order.before();
        order.tell(
                new ShipmentEvent(
                        stored.id(),
                        next.version(),
                        change,
                        at,
                        stored.customer(),
                        stored.reference(),
                        next.by().terminal(),
                        next.by().carrier(),
                        next.by().trackingNumber()));
    }
}
