package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Stock;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Service;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.RestoreParams;

class SaleFaultTest extends SaleSupport {
    private static final int UNITS = 1000;
    private static final int BUYERS = 20_000;
    private static final int WAVE = 150;
    private static final int AT_ONCE = 50;

    private final Map<Api, String> winners = new ConcurrentHashMap<>();
    private final AtomicInteger answered = new AtomicInteger();

    @Test
    void twentyThousandBuyersGetExactlyAThousandUnitsWhateverHappensToRedisAndAnInstance() {
        open(UNITS, 1);
        try (Jedis redis = redis()) {
            Map<String, byte[]> copy = new HashMap<>();
            wave(
                    WAVE,
                    () ->
                            Stream.of("state", "holds", "buyers")
                                    .map(this::key)
                                    .forEach(key -> copy.compute(key, (_, _) -> redis.dump(key))));
            wave(WAVE, redis::flushAll);
            wave(
                    WAVE,
                    () ->
                            copy.forEach((key, value) ->
                                    redis.restore(
                                            key,
                                            30_000,
                                            value,
                                            RestoreParams.restoreParams().replace())));
            // Redis has forgotten some of these winners; MySQL has not.
            List.copyOf(winners.keySet())
                    .forEach(winner ->
                            assertProblem(
                                    buy(winner, "again", ticketOf(winner), 1),
                                    409,
                                    "limit-reached"));
            wave(WAVE, stack.redis()::pause);
            stack.redis().resume();
            wave(WAVE, stack.instance(Service.ORDER_SERVICE, 2)::kill);
            stack.up(_ -> {});
            wave(WAVE, stack.instance(Service.ORDER_SERVICE, 1)::kill);
            assertThat(winners).hasSize(6 * WAVE);
        }
        stack.up(_ -> {});
        wave(BUYERS - answered.get(), () -> {});

        assertThat(answered).hasValue(BUYERS);
        assertThat(winners).hasSize(UNITS);
        await().untilAsserted(() ->
                assertThat(operator.stock(sku))
                        .isEqualTo(new Stock(sku, STOCKED - UNITS, 0, UNITS, 0)));
        winners.forEach((winner, id) ->
                assertThat(winner.waiting(30).order(id).status()).isEqualTo("RESERVED"));
        assertAuditPasses(stack);
    }

    @Test
    void aFrozenRedisDuringAPurchaseAndItsCancellationMovesOneUnitEachWay() {
        freezeRedisTwice(Duration.ZERO);
    }

    @Test
    @Tag("slow")
    void redisFrozenForLongerThanItsClientWaitsMovesOneUnitEachWay() {
        freezeRedisTwice(Duration.ofSeconds(7));
    }

    /**
     * @param further how long Redis stays frozen after the request's work is done
     */
    private void freezeRedisTwice(Duration further) {
        open(5, 1);
        String ticket = ticketOf(customer);

        stack.redis().pause();
        String id = buy(customer.waiting(30), "k", ticket, 1).as(Api.Order.class).id();
        LockSupport.parkNanos(further.toNanos());
        stack.redis().resume();
        awaitLeft(4);
        stack.redis().pause();
        customer.post("/orders/" + id + "/cancellation", "").successful();
        await().until(() -> operator.stock(sku).earmarked() == 5);
        stack.redis().resume();

        awaitLeft(5);
    }

    private void awaitLeft(int units) {
        try (Jedis redis = redis()) {
            await().pollInSameThread()
                    .until(() ->
                            redis.hmget(key("state"), "left", "taken")
                                    .equals(
                                            List.of(
                                                    Integer.toString(units),
                                                    Integer.toString(5 - units))));
        }
    }

    /** Sends buyers, and strikes when a third of them have been answered. */
    private void wave(int buyers, Runnable fault) {
        int strikeAt = answered.get() + buyers / 3;
        var left = new AtomicInteger(buyers);
        concurrently(
                AT_ONCE,
                _ -> {
                    while (left.getAndDecrement() > 0) {
                        shop();
                        if (answered.incrementAndGet() == strikeAt) {
                            fault.run();
                        }
                    }
                    return null;
                });
    }

    private void shop() {
        Api buyer = stack.customer(UUID.randomUUID().toString());
        Reply reply = Shoppers.persistently(() -> ticket(buyer));
        if (reply.isSuccess()) {
            String ticket = reply.json().get("ticket").asString();
            reply = Shoppers.persistently(() -> buy(buyer, "k", ticket, 1));
        }
        if (reply.isSuccess()) {
            winners.put(buyer, reply.json().get("id").asString());
        } else {
            assertProblem(reply, 409, "sold-out");
        }
    }
}
