package dev.cartwheel.orders.order;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which orders a list shows. With {@code updatedSince} it runs from the oldest change, otherwise
 * from the newest order.
 */
record OrderFilter(
        @Nullable String customer,
        @Nullable Status status,
        @Nullable String reference,
        @Nullable String sale,
        @Nullable Instant updatedSince) {
    /**
     * The most selective index for this filter. Left to choose, MySQL walks the primary key for a
     * rare value.
     */
    String index() {
        if (reference != null) {
            return "by_reference";
        } else if (customer != null) {
            return "by_customer";
        } else if (sale != null) {
            return "by_sale";
        } else if (updatedSince != null) {
            return "by_update";
        }
        return status != null ? "by_status" : "PRIMARY";
    }
}
