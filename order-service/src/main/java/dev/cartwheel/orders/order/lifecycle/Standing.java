package dev.cartwheel.orders.order.lifecycle;

import dev.cartwheel.orders.order.Shipment;
import dev.cartwheel.orders.order.Status;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The columns of an order that its lifecycle reads or changes.
 *
 * @param version rises each time the order wants something else of inventory-service
 * @param confirmed whether inventory-service has answered that version
 * @param dueAt when the order next needs attention: to expire, or to ask another service again
 */
public record Standing(
        long id,
        String customer,
        @Nullable String reference,
        @Nullable String saleId,
        long totalAmount,
        String currency,
        int payWithinSeconds,
        Status status,
        @Nullable String reason,
        @Nullable Instant payBy,
        int version,
        boolean confirmed,
        @Nullable Instant dueAt,
        boolean hasPayments,
        @Nullable Shipment shipment,
        Instant createdAt,
        Instant updatedAt) {}
