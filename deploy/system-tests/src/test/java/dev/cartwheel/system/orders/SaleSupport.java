package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.system.SharedStack;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import redis.clients.jedis.Jedis;

/** A sale of the test's SKU, and the steps of a buyer. */
abstract class SaleSupport extends ShopTest {
    static final long SALE_PRICE = 99;

    final String sale = SharedStack.unique("sale");
    final String path = "/sales/" + sale;

    @AfterEach
    void endingTheSaleStrandsNothing() {
        Shoppers.persistently(() -> operator.post(path + "/ending", ""));
        await().ignoreExceptions().until(() -> operator.stock(sku).earmarked() == 0);
    }

    Map<String, Object> terms(long quantity, int limit, Instant startsAt) {
        return new HashMap<>(
                Map.of(
                        "sku",
                        sku,
                        "price",
                        cny(SALE_PRICE),
                        "quantity",
                        quantity,
                        "perCustomerLimit",
                        limit,
                        "startsAt",
                        startsAt.toString(),
                        "endsAt",
                        startsAt.plusSeconds(3600).toString()));
    }

    void open(int quantity, int limit) {
        schedule(terms(quantity, limit, Instant.now()), "OPEN");
        try (Jedis redis = redis()) {
            await().pollInSameThread().until(() -> redis.exists(key("state")));
        }
    }

    /** Waits until the gateway and every instance show the status. */
    void schedule(Map<String, Object> terms, String status) {
        operator.put(path, terms).successful();
        awaitSale(status);
    }

    void awaitSale(String status) {
        Api anyone = stack.api();
        await().untilAsserted(() ->
                assertThat(
                                Stream.of(atInstance(anyone, 1), atInstance(anyone, 2), anyone)
                                        .map(caller ->
                                                caller.get(path).json().path("status").asString()))
                        .containsOnly(status));
    }

    Reply ticket(Api buyer) {
        return buyer.post(path + "/tickets", "{}");
    }

    String ticketOf(Api buyer) {
        return ticket(buyer).successful().json().get("ticket").asString();
    }

    Reply buy(Api buyer, String key, String ticket, int units) {
        return buyer.withKey(key)
                .post(
                        path + "/orders",
                        Map.of(
                                "ticket",
                                ticket,
                                "quantity",
                                units,
                                "shipTo",
                                Map.of("name", "A", "address", "B")));
    }

    String key(String part) {
        return "cartwheel:sale:{" + sale + "}:" + part;
    }

    Jedis redis() {
        var redis = new Jedis("127.0.0.1", stack.redis().port(), 30_000);
        redis.auth(stack.redis().password());
        return redis;
    }
}
