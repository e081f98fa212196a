package dev.cartwheel.orders.order;

import dev.cartwheel.orders.money.Money;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An order as the API shows it.
 *
 * @param refundDue what is owed and not yet paid back
 */
public record OrderView(
        String id,
        String customer,
        Status status,
        @Nullable String reason,
        List<LineView> items,
        List<Charges.Charge> charges,
        ShipTo shipTo,
        @Nullable String reference,
        @Nullable String sale,
        Money total,
        @Nullable Instant payBy,
        List<PaymentView> payments,
        @Nullable Money refundDue,
        @Nullable ShipmentView shipment,
        List<Timeline.Step> timeline,
        Instant createdAt,
        Instant updatedAt) {

    public static final String PATH = "/api/v1/orders";

    /**
     * @param price of one unit
     */
    public record LineView(String id, String sku, int quantity, Money price) {}

    /** The terminal is left out, since customers read this. */
    public record ShipmentView(
            Instant shippedAt,
            @Nullable Instant arrivedAt,
            @Nullable String carrier,
            @Nullable String trackingNumber) {
        static ShipmentView of(Shipment shipment) {
            return new ShipmentView(
                    shipment.shippedAt(),
                    shipment.arrivedAt(),
                    shipment.by().carrier(),
                    shipment.by().trackingNumber());
        }
    }

    public static OrderView of(Order order) {
        OrderHead head = order.head();
        List<LineView> items =
                order.lines().stream()
                        .map(line ->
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
                head.saleId(),
                new Money(head.totalAmount(), head.currency()),
                head.payBy(),
                order.payments().stream().map(PaymentView::of).toList(),
                refundDue(order),
                head.shipment() == null ? null : ShipmentView.of(head.shipment()),
                head.timeline().steps(),
                head.createdAt(),
                head.updatedAt());
    }

    /**
     * Currencies cannot be added, so with several it is the order's own; {@code payments} shows the
     * rest.
     */
    private static @Nullable Money refundDue(Order order) {
        Money due = null;
        for (Payment payment : order.payments()) {
            if (!payment.isOwed()) {
                continue;
            }
            if (due != null && due.currency().equals(payment.currency())) {
                due = new Money(Math.addExact(due.amount(), payment.amount()), due.currency());
            } else if (due == null || payment.currency().equals(order.head().currency())) {
                due = payment.money();
            }
        }
        return due;
    }
}
