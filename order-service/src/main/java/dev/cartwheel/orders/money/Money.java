package dev.cartwheel.orders.money;

/**
 * @param amount in the currency's minor unit, such as fen or cents
 * @param currency an ISO 4217 code
 */
public record Money(long amount, String currency) {}
