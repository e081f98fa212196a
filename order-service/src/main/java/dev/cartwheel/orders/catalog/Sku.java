package dev.cartwheel.orders.catalog;

import dev.cartwheel.orders.money.Money;

/**
 * @param active whether it can be ordered
 */
public record Sku(String sku, String name, long amount, String currency, boolean active) {
    public Money price() {
        return new Money(amount, currency);
    }
}
