package dev.cartwheel.orders.order;

/** One SKU of an order, at the unit price it had then, in the order's currency. */
public record Line(
        long orderId, int position, long id, String sku, int quantity, long unitAmount) {}
