package dev.cartwheel.orders.shipment;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.orders.order.OrderHead;
import dev.cartwheel.orders.order.OrderView;
import dev.cartwheel.orders.order.Orders;
import dev.cartwheel.orders.order.Shipment;
import dev.cartwheel.orders.order.ShipmentSettings;
import dev.cartwheel.orders.order.Status;
import dev.cartwheel.orders.order.lifecycle.Lifecycle;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.TraceContext;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.InDatum;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = OrderView.PATH + "/{id}", produces = MediaType.APPLICATION_JSON_VALUE)
@Access(Role.CUSTOMER)
@Tag(name = "Shipments")
final class ShipmentRoutes {
    private final Orders orders;
    private final Lifecycle lifecycle;
    private final Fleet fleet;
    private final ShipmentSettings settings;
    private final Clock clock;

    ShipmentRoutes(
            Orders orders,
            Lifecycle lifecycle,
            Fleet fleet,
            ShipmentSettings settings,
            Clock clock) {
        this.orders = orders;
        this.lifecycle = lifecycle;
        this.fleet = fleet;
        this.settings = settings;
        this.clock = clock;
    }

    @PostMapping("/shipment")
    @Access(Role.SERVICE)
    @Operation(
            summary = "Ship a paid order",
            description =
                    "On a terminal's vehicle, or with a carrier. Repeatable; again, to change vehicle.")
    OrderView shipOrder(
            Caller caller,
            @PathVariable String id,
            @RequestBody ShipmentRequest body,
            TraceContext trace) {
        OrderHead head = orders.get(caller, PathIds.parse(id, "order")).head();
        Shipment.Conveyance by = body.check();
        boolean isNew =
                head.shipment() == null
                        ? head.status() == Status.PAID
                        : !head.shipment().by().equals(by);
        if (isNew && by.terminal() != null && fleet.lacks(by.terminal())) {
            throw Problem.ofField(422, "unknown-terminal", "terminal", "is not provisioned");
        }
        lifecycle.change(
                caller,
                head.id(),
                trace,
                order -> order.shipping().ship(by, head.shipTo().place(), settings));
        return OrderView.of(orders.get(caller, head.id()));
    }

    @InDatum
    @GetMapping("/tracking")
    @Operation(
            summary = "See where an order is",
            description =
                    "The vehicle is shown until it arrives or a time limit passes, if the order has coordinates.")
    ResponseEntity<Tracking> trackOrder(Caller caller, @PathVariable String id) {
        return ResponseEntity.ok()
                .cacheControl(CacheControl.noStore())
                .body(
                        Tracking.of(
                                orders.get(caller, PathIds.parse(id, "order")).head(),
                                !caller.actsAsCustomer(),
                                clock.instant().minus(settings.trackingWindow()),
                                fleet::locate));
    }

    @PostMapping("/delivery")
    @Operation(
            summary = "Confirm delivery",
            description = "Repeatable. It needs no recorded arrival.")
    OrderView confirmDelivery(Caller caller, @PathVariable String id, TraceContext trace) {
        long orderId = PathIds.parse(id, "order");
        lifecycle.change(caller, orderId, trace, order -> order.shipping().deliver());
        return OrderView.of(orders.get(caller, orderId));
    }
}
