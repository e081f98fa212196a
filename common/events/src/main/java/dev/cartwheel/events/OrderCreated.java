package dev.cartwheel.events;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.List;

/**
 * An order was accepted and wants its items reserved. It is sent again until it is answered.
 *
 * @param version the order's version, which the answer repeats
 */
public record OrderCreated(
        @JsonFormat(shape = JsonFormat.Shape.STRING) long orderId,
        int version,
        String customer,
        List<Item> items)
        implements Event {
    public static final EventType<OrderCreated> TYPE =
            new EventType<>(TopicNames.ORDER_EVENTS, "order.created", 1, OrderCreated.class);

    public OrderCreated {
        Rules.requireOrder(orderId, version);
        items = Item.ofOrder(items);
    }

    @Override
    public EventType<OrderCreated> type() {
        return TYPE;
    }

    @Override
    public String key() {
        return Long.toString(orderId);
    }
}
