package dev.cartwheel.orders.sale;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.id.Bypass;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;

/**
 * A sale's counters in Redis, which keep all but the likely winners away from MySQL. It only
 * filters: a buyer it lets through can still be refused, and when it cannot say, MySQL decides
 * alone.
 */
@Component
final class Turnstile {
    /** Longer than a request waits for its commit. A hold that is older has no order coming. */
    private static final Duration HOLD_LIFE = Duration.ofSeconds(10);

    private static final String TAKE = script("take");
    private static final String GIVE_BACK = script("give-back");
    private static final String RECONCILE = script("reconcile");

    enum Answer {
        /** The units are held for this purchase, now or by an earlier try. */
        HELD,
        SOLD_OUT,
        NOT_OPEN,
        /** Redis is away or not pre-heated, or would refuse on a count that may be too high. */
        ASK_MYSQL
    }

    private final RedissonClient redis;
    private final Bypass bypass;

    Turnstile(RedissonClient redis) {
        this.redis = redis;
        this.bypass =
                new Bypass("Redis, for sales", () -> redis.getBucket("cartwheel:sale").isExists());
    }

    Answer take(Sale sale, String purchaseKey, String customer, int units, Instant now) {
        return bypass.call(() ->
                        Answer.valueOf(
                                run(
                                        TAKE,
                                        sale,
                                        List.of(
                                                sale.version(),
                                                purchaseKey,
                                                customer,
                                                units,
                                                now.toEpochMilli(),
                                                Sales.MOST_AGE.toMillis()))))
                .orElse(Answer.ASK_MYSQL);
    }

    void giveBack(Sale sale, String purchaseKey) {
        var _ = bypass.call(() -> run(GIVE_BACK, sale, List.of(purchaseKey)));
    }

    Set<String> heldKeys(String saleId) {
        return redis.<String, String>getMap(key(saleId, "holds")).readAllKeySet();
    }

    boolean knows(Sale sale) {
        return Integer.toString(sale.version())
                .equals(redis.<String, String>getMap(key(sale.id(), "state")).get("version"));
    }

    void loadBuyers(String saleId, Map<String, String> unitsByBuyer) {
        redis.<String, String>getMap(key(saleId, "buyers")).putAll(unitsByBuyer, 1000);
    }

    /**
     * Sets what is left from MySQL's count and the holds that are still waiting for their orders.
     */
    void reconcile(Sale sale, Collection<String> keysWithOrders) {
        Terms terms = sale.terms();
        List<Object> arguments =
                new ArrayList<>(
                        List.of(
                                sale.version(),
                                terms.quantity(),
                                terms.perCustomerLimit(),
                                terms.startsAt().toEpochMilli(),
                                terms.endsAt().toEpochMilli(),
                                sale.unitsTaken(),
                                HOLD_LIFE.toMillis()));
        arguments.addAll(keysWithOrders);
        var _ = run(RECONCILE, sale, arguments);
    }

    /** The braces keep a sale's keys in one slot of a Redis Cluster. */
    static String key(String saleId, String part) {
        return "cartwheel:sale:{" + saleId + "}:" + part;
    }

    private String run(String script, Sale sale, List<?> arguments) {
        List<Object> keys =
                List.of(key(sale.id(), "state"), key(sale.id(), "holds"), key(sale.id(), "buyers"));
        return redis.getScript()
                .eval(
                        key(sale.id(), "state"),
                        RScript.Mode.READ_WRITE,
                        script,
                        RScript.ReturnType.VALUE,
                        keys,
                        arguments.toArray());
    }

    private static String script(String name) {
        try {
            return new ClassPathResource("common.lua", Turnstile.class).getContentAsString(UTF_8)
                    + new ClassPathResource(name + ".lua", Turnstile.class)
                            .getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
