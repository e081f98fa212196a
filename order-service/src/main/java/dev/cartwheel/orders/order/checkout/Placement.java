package dev.cartwheel.orders.order.checkout;

import dev.cartwheel.events.Holding;
import dev.cartwheel.events.OrderEvent;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.orders.order.Line;
import dev.cartwheel.orders.order.Order;
import dev.cartwheel.orders.order.OrderHead;
import dev.cartwheel.orders.quota.Claim;
import dev.cartwheel.web.TraceContext;
import java.util.List;

/** An order to be stored if its claims are granted, and the trace that its event continues. */
public record Placement(Order order, List<Claim> claims, TraceContext trace) {
    String key() {
        return order.head().requestKey();
    }

    Envelope<OrderEvent> created() {
        OrderHead head = order.head();
        return new Envelope<>(
                new OrderEvent(
                        head.id(),
                        1,
                        OrderEvent.Change.CREATED,
                        Holding.RESERVED,
                        head.customer(),
                        head.reference(),
                        head.saleId(),
                        Line.itemsOf(order.lines())),
                trace);
    }
}
