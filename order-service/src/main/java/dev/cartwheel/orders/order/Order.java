package dev.cartwheel.orders.order;

import dev.cartwheel.events.Item;
import dev.cartwheel.events.OrderCreated;
import java.util.List;

/** An order with its lines. */
public record Order(OrderHead head, List<Line> lines) {
    OrderCreated created() {
        List<Item> items =
                lines.stream().map(line -> new Item(line.sku(), line.quantity())).toList();
        return new OrderCreated(head.id(), head.version(), head.customer(), items);
    }
}
