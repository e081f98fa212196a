package dev.cartwheel.events;

import java.util.List;

/** Units of one SKU. */
public record Item(String sku, int quantity) {
    public Item {
        Rules.require(Skus.isValid(sku), "sku " + Skus.RULE);
        Rules.require(quantity > 0, "quantity must be positive");
    }

    /** The items of one order: at least one, and each SKU once. */
    static List<Item> ofOrder(List<Item> items) {
        Rules.require(items != null && !items.isEmpty(), "items must not be empty");
        Rules.require(
                items.size() == 1
                        || items.stream().map(Item::sku).distinct().count() == items.size(),
                "items must name each SKU once");
        return List.copyOf(items);
    }
}
