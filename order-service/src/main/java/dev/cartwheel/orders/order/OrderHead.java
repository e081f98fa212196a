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
        int payWithinSeconds,
        @Nullable Instant payBy,
        Timeline timeline,
        boolean hasPayments,
        int revision,
        Instant createdAt,
        Instant updatedAt) {

    /** The name of the allowance that a customer's unpaid orders count against. */
    public static String unpaidQuotaOf(String customer) {
        return "unpaid/" + customer;
    }
}
