package dev.cartwheel.orders.money;

/**
 * @param amount in the currency's minor unit, such as fen or cents
 * @param currency an ISO 4217 code
 */
public record Money(long amount, String currency) {
    /**
     * The largest whole number that JavaScript reads exactly. An order's payments can then be
     * summed.
     */
    public static final long MAX_PAYABLE = (1L << 53) - 1;
}
