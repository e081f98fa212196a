package dev.cartwheel.inventory.ledger;

import dev.cartwheel.events.Item;
import org.jspecify.annotations.Nullable;

/** A change to one SKU's levels, and its cause. */
public record Movement(
        String sku, Kind kind, Levels change, @Nullable Long orderId, @Nullable String reason) {
    public enum Kind {
        ADJUSTED,
        RESERVED
    }

    public static Movement adjusted(String sku, long delta, String reason) {
        return new Movement(sku, Kind.ADJUSTED, Levels.adjustment(delta), null, reason);
    }

    public static Movement reserved(Item item, long orderId) {
        return new Movement(
                item.sku(), Kind.RESERVED, Levels.reservation(item.quantity()), orderId, null);
    }
}
