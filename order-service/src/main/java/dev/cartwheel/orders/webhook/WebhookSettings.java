package dev.cartwheel.orders.webhook;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code cartwheel.webhooks}.
 *
 * @param allowedNetworks addresses or CIDR blocks that may be targets although they are not public
 * @param timeout for one whole attempt, from connecting to the end of the reply
 * @param concurrency requests in flight to one subscription
 * @param keepFor how long after its creation a finished delivery is listed
 * @param maxDeliveries stored for one subscription
 * @param clockSkew how far the clocks of the services' hosts may differ
 */
@ConfigurationProperties("cartwheel.webhooks")
record WebhookSettings(
        @DefaultValue List<String> allowedNetworks,
        @DefaultValue("15s") Duration timeout,
        @DefaultValue("16") int concurrency,
        @DefaultValue("5s") Duration firstRetry,
        @DefaultValue("3d") Duration retryFor,
        @DefaultValue("7d") Duration keepFor,
        @DefaultValue("1000000") int maxDeliveries,
        @DefaultValue("100") int maxSubscriptions,
        @DefaultValue("1m") Duration pruneEvery,
        @DefaultValue("500ms") Duration clockSkew) {
    WebhookSettings {
        if (IntStream.of(concurrency, maxDeliveries, maxSubscriptions).anyMatch(count -> count < 1)
                || !Stream.of(timeout, firstRetry, retryFor, keepFor, pruneEvery)
                        .allMatch(Duration::isPositive)
                || clockSkew.isNegative()) {
            throw new IllegalArgumentException(
                    "The counts and durations of cartwheel.webhooks must be positive");
        }
    }
}
