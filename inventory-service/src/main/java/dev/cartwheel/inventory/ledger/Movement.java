package dev.cartwheel.inventory.ledger;

import dev.cartwheel.events.Holding;
import dev.cartwheel.events.Item;
import org.jspecify.annotations.Nullable;

/** A change to one SKU's levels, and its cause. */
public record Movement(
        String sku, Kind kind, Levels change, @Nullable Long orderId, @Nullable String reason) {
    public enum Kind {
        ADJUSTED,
        RESERVED,
        SOLD,
        RELEASED,
        EARMARKED,
        UNEARMARKED
    }

    public static Movement adjusted(String sku, long delta, String reason) {
        return new Movement(sku, Kind.ADJUSTED, Levels.adjustment(delta), null, reason);
    }

    /** Negative units return to ordinary stock. */
    public static Movement forSale(String saleId, String sku, long units) {
        return new Movement(
                sku,
                units > 0 ? Kind.EARMARKED : Kind.UNEARMARKED,
                Levels.earmarking(units),
                null,
                "sale " + saleId);
    }

    /**
     * @param earmarked whether the units come from and return to a sale's earmark
     */
    public static Movement forOrder(
            long orderId, Item item, Holding from, Holding to, boolean earmarked) {
        Levels change =
                Levels.of(from, -item.quantity(), earmarked)
                        .plus(Levels.of(to, item.quantity(), earmarked));
        return new Movement(item.sku(), Kind.valueOf(to.name()), change, orderId, null);
    }
}
