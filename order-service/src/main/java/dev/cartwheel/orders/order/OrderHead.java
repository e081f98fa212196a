package dev.cartwheel.orders.order;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code orders}, less what only the lifecycle needs.
 *
 * @param revision rises with every change that the API shows
 */
public record OrderHead(
        long id,
        String requestKey,
        String fingerprint,
        String customer,
        Status status,
        @Nullable String reason,
        long totalAmount,
        String currency,
        Charges charges,
        ShipTo shipTo,
        @Nullable String reference,
        @Nullable String saleId,
        int payWithinSeconds,
        @Nullable Instant payBy,
        Timeline timeline,
        boolean hasPayments,
        @Nullable Shipment shipment,
        int revision,
        Instant createdAt,
        Instant updatedAt) {}
