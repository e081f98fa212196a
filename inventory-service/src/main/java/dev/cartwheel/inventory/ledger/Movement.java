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
        RELEASED
    }

    public static Movement adjusted(String sku, long delta, String reason) {
        return new Movement(sku, Kind.ADJUSTED, Levels.adjustment(delta), null, reason);
    }

    public static Movement forOrder(long orderId, Item item, Holding from, Holding to) {
        Levels change = Levels.of(from, -item.quantity()).plus(Levels.of(to, item.quantity()));
        return new Movement(item.sku(), Kind.valueOf(to.name()), change, orderId, null);
    }
}
