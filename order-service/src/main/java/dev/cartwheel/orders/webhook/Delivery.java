package dev.cartwheel.orders.webhook;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code webhook_delivery}: one event for one subscription.
 *
 * @param failures attempts that failed since it was created or last resent
 * @param version rises with each change, so that an attempt which a resend overtook changes nothing
 * @param dueAt of the next attempt; null unless it is pending
 */
record Delivery(
        long webhook,
        long id,
        String messageId,
        String type,
        String payload,
        Delivery.State status,
        int failures,
        int version,
        @Nullable Instant dueAt,
        Instant giveUpAt,
        Instant createdAt) {
    private static final Duration LONGEST_WAIT = Duration.ofHours(6);

    enum State {
        PENDING,
        SUCCEEDED,
        FAILED,
        DISCARDED
    }

    /**
     * When to try again after a failure, or nothing if it is time to give up. Waits triple up to
     * six hours, and the last attempt falls on the deadline.
     *
     * @param chance from 0 to 1; takes up to a fifth off, so that what failed together spreads out
     */
    Optional<Instant> retryAfterFailure(Instant now, Duration firstRetry, double chance) {
        if (!now.isBefore(giveUpAt)) {
            return Optional.empty();
        }
        double waitMs =
                Math.min(
                        firstRetry.toMillis() * Math.pow(3, failures),
                        (double) LONGEST_WAIT.toMillis());
        Instant next = now.plusMillis(Math.round(waitMs * (1 - chance / 5)));
        return Optional.of(next.isBefore(giveUpAt) ? next : giveUpAt);
    }
}
