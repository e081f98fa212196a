package dev.cartwheel.inventory.stock;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.cartwheel.inventory.ledger.Levels;

/**
 * @param entries how many ledger entries led to these levels
 */
public record Stock(
        String sku,
        long available,
        long earmarked,
        long reserved,
        long sold,
        @JsonIgnore long entries) {
    Levels levels() {
        return new Levels(available, earmarked, reserved, sold);
    }

    Stock after(Levels change) {
        Levels next = levels().plus(change);
        return new Stock(
                sku, next.available(), next.earmarked(), next.reserved(), next.sold(), entries + 1);
    }
}
