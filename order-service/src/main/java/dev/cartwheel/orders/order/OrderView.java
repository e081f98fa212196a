package dev.cartwheel.orders.order;

import dev.cartwheel.orders.money.Money;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order as the API shows it. */
record OrderView(
        String id,
        String customer,
        Status status,
        @Nullable String reason,
        List<LineView> items,
        List<Charges.Charge> charges,
        ShipTo shipTo,
        @Nullable String reference,
        Money total,
        @Nullable Instant payBy,
        List<Timeline.Step> timeline,
        Instant createdAt,
        Instant updatedAt) {

    /**
     * @param price of one unit
     */
    record LineView(String id, String sku, int quantity, Money price) {}

    static OrderView of(Order order) {
        OrderHead head = order.head();
        List<LineView> items =
                order.lines().stream()
                        .map(
                                line ->
                                        new LineView(
                                                Long.toString(line.id()),
                                                line.sku(),
                                                line.quantity(),
                                                new Money(line.unitAmount(), head.currency())))
                        .toList();
        return new OrderView(
                Long.toString(head.id()),
                head.customer(),
                head.status(),
                head.reason(),
                items,
                head.charges().list(),
                head.shipTo(),
                head.reference(),
                new Money(head.totalAmount(), head.currency()),
                head.payBy(),
                head.timeline().steps(),
                head.createdAt(),
                head.updatedAt());
    }
}
