package dev.cartwheel.orders.catalog;

import dev.cartwheel.orders.money.Money;

/**
 * @param active whether it can be ordered
 */
public record Sku(String sku, String name, long amount, String currency, boolean active) {
    static final int LONGEST_NAME = 255;

    public Money price() {
        return new Money(amount, currency);
    }
}
