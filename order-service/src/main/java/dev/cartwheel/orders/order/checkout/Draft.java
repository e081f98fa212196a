package dev.cartwheel.orders.order.checkout;

import dev.cartwheel.orders.money.Money;
import dev.cartwheel.orders.order.Charges;
import dev.cartwheel.orders.order.ShipTo;
import dev.cartwheel.orders.quota.Claim;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A priced order that is not yet stored.
 *
 * @param claims what it needs besides room among its customer's unpaid orders
 */
public record Draft(
        List<Priced> items,
        Charges charges,
        Money total,
        ShipTo shipTo,
        @Nullable String reference,
        int payWithinSeconds,
        @Nullable String saleId,
        List<Claim> claims) {
    /**
     * @param position of the SKU's first line in the request
     */
    public record Priced(int position, String sku, int quantity, long unitAmount) {}
}
