package dev.cartwheel.orders.webhook;

import java.time.Instant;

/**
 * A row of {@code webhook}.
 *
 * @param name the id that the operator chose
 */
record Subscription(
        long number,
        String name,
        String url,
        String secret,
        Interests interests,
        Instant createdAt) {
    /** Without the URL and the secret, which are credentials. */
    @Override
    public String toString() {
        return "webhook " + name;
    }
}
