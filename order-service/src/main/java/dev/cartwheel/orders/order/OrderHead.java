package dev.cartwheel.orders.order;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code orders}.
 *
 * @param version rises with each request to inventory-service
 * @param redriveAt when to repeat that request; null once it is answered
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
        int payWithinSeconds,
        @Nullable Instant payBy,
        Timeline timeline,
        int version,
        @Nullable Instant redriveAt,
        Instant createdAt,
        Instant updatedAt) {}
