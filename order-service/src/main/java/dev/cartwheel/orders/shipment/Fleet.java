package dev.cartwheel.orders.shipment;

import com.alibaba.csp.sentinel.Entry;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.Tracer;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import dev.cartwheel.store.OutageLog;
import feign.FeignException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/**
 * Asks jt808-gateway about vehicles. Positions are private, so it has no open route for them: this
 * signs in as an operator, as any holder of the installation's key can.
 */
@Component
final class Fleet {
    private static final String RESOURCE = "vehicle";
    private static final Duration TOKEN_LIFE = Duration.ofMinutes(10);
    private static final Duration POSITION_LIFE = Duration.ofMillis(500);

    private final FleetClient client;
    private final Supplier<Optional<String>> authorization;
    private final OutageLog outages = new OutageLog("Asking jt808-gateway about a vehicle");

    /** Everyone who watches a vehicle shares one call, and its failure. */
    private final AsyncLoadingCache<String, Answer> recent =
            Caffeine.newBuilder()
                    .maximumSize(50_000)
                    .expireAfterWrite(POSITION_LIFE)
                    .executor(Thread::startVirtualThread)
                    .buildAsync((String terminal) -> ask(terminal));

    /**
     * @param unknown whether jt808-gateway said that there is no such terminal
     */
    private record Answer(boolean unknown, @Nullable VehiclePosition position) {}

    Fleet(FleetClient client, @Value("${cartwheel.auth.key:}") String key) {
        this.client = client;
        this.authorization =
                Suppliers.memoizeWithExpiration(
                        () ->
                                key.isBlank()
                                        ? Optional.empty()
                                        : Optional.of(
                                                "Bearer "
                                                        + InstallationKey.parse(key)
                                                                .sign(
                                                                        "order-service",
                                                                        Role.OPERATOR,
                                                                        TOKEN_LIFE)),
                        TOKEN_LIFE.dividedBy(2));
    }

    /** False also if jt808-gateway cannot say. */
    boolean lacks(String terminal) {
        return ask(terminal).unknown();
    }

    Optional<VehiclePosition> locate(String terminal) {
        return Optional.ofNullable(recent.get(terminal).join().position());
    }

    private Answer ask(String terminal) {
        try (Entry call = SphU.entry(RESOURCE)) {
            return ask(terminal, call);
        } catch (BlockException open) {
            return new Answer(false, null);
        }
    }

    private Answer ask(String terminal, Entry call) {
        try {
            String token =
                    authorization
                            .get()
                            .orElseThrow(
                                    () -> new IllegalStateException("it needs CARTWHEEL_AUTH_KEY"));
            return new Answer(false, client.terminal(terminal, token).position());
        } catch (FeignException.NotFound e) {
            return new Answer(true, null);
        } catch (FeignException | IllegalStateException e) {
            Tracer.traceEntry(e, call);
            outages.failed(e);
            return new Answer(false, null);
        }
    }
}
