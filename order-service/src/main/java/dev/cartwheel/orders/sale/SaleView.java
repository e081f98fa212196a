package dev.cartwheel.orders.sale;

import dev.cartwheel.orders.money.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A sale as anyone may see it. It holds no count, so it changes only when the status does.
 *
 * @param challenge shown only while the sale is open, so that no proof of work can be prepared
 */
record SaleView(
        String id,
        String sku,
        Money price,
        Sale.SaleStatus status,
        Instant startsAt,
        Instant endsAt,
        int quantity,
        int perCustomerLimit,
        int payWithinSeconds,
        int challengeBits,
        @Nullable String challenge) {
    static SaleView of(Sale sale, Instant now) {
        Terms terms = sale.terms();
        Sale.SaleStatus status = sale.statusAt(now);
        return new SaleView(
                sale.id(),
                terms.sku(),
                terms.price(),
                status,
                terms.startsAt(),
                terms.endsAt(),
                terms.quantity(),
                terms.perCustomerLimit(),
                terms.payWithinSeconds(),
                terms.challengeBits(),
                status == Sale.SaleStatus.OPEN && terms.challengeBits() > 0
                        ? Tickets.challengeOf(sale)
                        : null);
    }
}
