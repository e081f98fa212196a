package dev.cartwheel.orders.webhook;

import dev.cartwheel.web.Problem;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.springframework.stereotype.Component;

/**
 * Resolves a host to those of its addresses that the {@link AddressPolicy} permits. The HTTP client
 * connects to exactly what this returns, so a name cannot change between the check and its use.
 */
@Component
final class GuardedResolver extends SystemDefaultDnsResolver {
    private static final Duration LOOK_UP_PATIENCE = Duration.ofSeconds(2);

    private static final String REFUSAL =
            "is a private, loopback or otherwise non-public address, which only the setting cartwheel.webhooks.allowed-networks can allow";

    private final AddressPolicy policy;

    private static final class Refused extends UnknownHostException {
        Refused(String host) {
            super(host + " " + REFUSAL);
        }
    }

    GuardedResolver(WebhookSettings settings) {
        this.policy = new AddressPolicy(settings.allowedNetworks());
    }

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] permitted =
                Arrays.stream(super.resolve(host))
                        .filter(policy::permits)
                        .toArray(InetAddress[]::new);
        if (permitted.length == 0) {
            throw new Refused(host);
        }
        return permitted;
    }

    /**
     * Tells an operator at once that deliveries would be refused. A name that does not resolve just
     * now passes, since every connection is checked anyway.
     */
    void requirePermitted(URI url) {
        // A look-up blocks in native code, where a virtual thread would hold up other requests.
        boolean refused =
                CompletableFuture.supplyAsync(
                                () -> refuses(url.getHost()),
                                task -> Thread.ofPlatform().daemon().start(task))
                        .completeOnTimeout(
                                false, LOOK_UP_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                        .join();
        if (refused) {
            throw Problem.ofField(422, "target-not-allowed", "url", REFUSAL);
        }
    }

    private boolean refuses(String host) {
        try {
            resolve(host);
            return false;
        } catch (UnknownHostException e) {
            return e instanceof Refused;
        }
    }
}
