package dev.cartwheel.orders.order;

import dev.cartwheel.events.Item;
import java.util.List;

/** One SKU of an order, at the unit price it had then, in the order's currency. */
public record Line(long orderId, int position, long id, String sku, int quantity, long unitAmount) {
    public static List<Item> itemsOf(List<Line> lines) {
        return lines.stream().map(line -> new Item(line.sku, line.quantity)).toList();
    }
}
