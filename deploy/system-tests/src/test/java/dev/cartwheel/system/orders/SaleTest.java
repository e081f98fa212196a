package dev.cartwheel.system.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Stock;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.audit.Audit;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SaleTest extends SaleSupport {
    @Test
    void aSaleEarmarksItsQuantityAndCanBeEditedUntilItOpens() {
        Instant later = Instant.now().plusSeconds(600);
        assertThat(operator.put(path, terms(STOCKED, 1, later)).status()).isEqualTo(201);
        awaitSale("SCHEDULED");
        assertThat(operator.stock(sku)).isEqualTo(new Stock(sku, 0, STOCKED, 0, 0));
        assertProblem(ticket(operator), 409, "sale-not-open");
        assertProblem(buy(operator, "k", "1.aaaaaaaaaaaaaaaaaaaaaa", 1), 409, "sale-not-open");

        Map<String, Object> scarce = terms(6, 1, later);
        scarce.put("sku", stocked(5));
        schedule(scarce, "REFUSED");
        assertThat(operator.stock(sku).earmarked()).isZero();

        Map<String, Object> open = terms(10, 1, Instant.now());
        schedule(open, "OPEN");
        assertThat(operator.put(path, open).status()).isEqualTo(200);
        assertProblem(operator.put(path, terms(11, 1, later)), 409, "sale-started");
        assertThat(operator.stock(sku).earmarked()).isEqualTo(10);
        assertThat(stack.api().get("/sales?limit=1000").json().findValuesAsString("id"))
                .contains(sale);
    }

    @Test
    void badTermsAreRefusedByField() {
        Map<String, Object> bad =
                Map.of(
                        "quantity",
                        0,
                        "endsAt",
                        "2020-01-01T00:00:00Z",
                        "startsAt",
                        "2027-01-01 10:00",
                        "challengeBits",
                        25,
                        "sku",
                        "nothing");
        bad.forEach((field, value) -> {
            Map<String, Object> terms = terms(1, 1, Instant.now());
            terms.put(field, value);
            assertThat(operator.put(path, terms).json().at("/errors/0/field").asString())
                    .isEqualTo(field);
        });
        assertProblem(stack.api().get(path), 404, "not-found");
        assertProblem(customer.put(path, terms(1, 1, Instant.now())), 403, "forbidden");
    }

    @Test
    void aTicketIsBoundToItsCustomerAndALimitHoldsAcrossInstances() {
        open(10, 3);
        String ticket = ticketOf(customer);

        assertProblem(buy(someone(), "k", ticket, 1), 403, "bad-ticket");
        assertProblem(buy(customer, "k", "9" + ticket, 1), 403, "bad-ticket");
        assertProblem(buy(customer, "k", ticket, 4), 409, "limit-reached");
        List<Reply> replies =
                concurrently(8, i -> buy(atInstance(customer, 1 + i % 2), "k" + i, ticket, 1));

        assertThat(replies)
                .filteredOn(Reply::isSuccess)
                .hasSize(3)
                .allMatch(won -> won.as(Api.Order.class).total().equals(cny(SALE_PRICE)));
        assertThat(replies)
                .filteredOn(reply -> !reply.isSuccess())
                .extracting(Reply::code)
                .containsOnly("limit-reached");
        assertThat(customer.get("/orders?sale=" + sale).json().get("items")).hasSize(3);
    }

    @Test
    void aWinnersRetryOutlivesTheSellOutAndACancelledUnitIsSoldAgain() {
        open(1, 1);
        Api loser = someone();
        String losersTicket = ticketOf(loser);
        String ticket = ticketOf(customer);
        String id = buy(customer, "k", ticket, 1).as(Api.Order.class).id();
        awaitSale("SOLD_OUT");

        assertProblem(ticket(loser), 409, "sold-out");
        assertProblem(buy(loser, "k", losersTicket, 1), 409, "sold-out");
        assertThat(buy(customer, "k", "another ticket", 1).as(Api.Order.class).id()).isEqualTo(id);

        customer.post("/orders/" + id + "/cancellation", "").successful();
        awaitSale("OPEN");
        String again = buy(customer, "again", ticket, 1).as(Api.Order.class).id();
        pay(again, "p", SALE_PRICE).successful();
        awaitStock(0, 1);
        await().untilAsserted(() -> {
            JsonNode report = operator.get(path + "/report").json();
            assertThat(
                            Stream.of("tickets", "winners", "paid")
                                    .map(name -> report.get(name).asInt()))
                    .containsExactly(2, 2, 1);
            assertThat(report.at("/refusals/sold-out").asInt()).isGreaterThanOrEqualTo(2);
        });
    }

    @Test
    void whatIsLeftAtTheEndAndWhatIsCancelledLaterReturnToOrdinaryStock() {
        Map<String, Object> terms = terms(10, 5, Instant.now());
        terms.put("endsAt", Instant.now().plusSeconds(8).toString());
        schedule(terms, "OPEN");
        String ticket = ticketOf(customer);
        String id = buy(customer, "k", ticket, 2).as(Api.Order.class).id();

        awaitSale("ENDED");
        awaitStock(2, 0);
        assertProblem(buy(customer, "late", ticket, 1), 409, "sale-not-open");
        customer.post("/orders/" + id + "/cancellation", "").successful();
        awaitStock(0, 0);
    }

    @Test
    void aTicketCanCostAProofOfWorkThatCannotBePrepared() throws Exception {
        Map<String, Object> terms = terms(1, 1, Instant.now().plusSeconds(600));
        terms.put("challengeBits", 12);
        schedule(terms, "SCHEDULED");
        assertThat(stack.api().get(path).json().has("challenge")).isFalse();
        terms.put("startsAt", Instant.now().toString());
        schedule(terms, "OPEN");
        String prefix =
                stack.api().get(path).json().get("challenge").asString() + ":" + customerName + ":";
        var sha = MessageDigest.getInstance("SHA-256");
        IntFunction<String> withZeroBits =
                bits ->
                        IntStream.range(0, 10_000_000)
                                .mapToObj(Integer::toString)
                                .filter(proof ->
                                        new BigInteger(
                                                                1,
                                                                sha.digest(
                                                                        (prefix + proof)
                                                                                .getBytes(UTF_8)))
                                                        .bitLength()
                                                == 256 - bits)
                                .findFirst()
                                .orElseThrow();

        assertProblem(ticket(customer), 403, "bad-proof");
        assertProblem(
                customer.post(path + "/tickets", Map.of("proof", withZeroBits.apply(11))),
                403,
                "bad-proof");
        assertThat(
                        customer.post(path + "/tickets", Map.of("proof", withZeroBits.apply(12)))
                                .status())
                .isEqualTo(201);
    }

    @Test
    void unitsHeldForBuyersWhoNeverCameBackAreSoldToOthers() {
        open(1, 1);
        try (var redis = redis()) {
            long nowMs = Long.parseLong(redis.time().getFirst()) * 1000;
            redis.hset(key("holds"), "purchase-of-a-killed-instance", "1 " + nowMs + " someone");
            await().pollInSameThread().until(() -> "0".equals(redis.hget(key("state"), "left")));
        }

        assertThat(buy(customer, "k", ticketOf(customer), 1).status()).isEqualTo(201);
    }

    @Test
    void thePageCanBeCachedAndRevalidated() {
        open(1, 1);
        Reply page = stack.api().get(path);
        Api revalidating = stack.api().with("If-None-Match", page.header("ETag").orElseThrow());

        assertThat(page.header("Cache-Control")).contains("public, max-age=1");
        assertThat(revalidating.get(path).status()).isEqualTo(304);
        operator.post(path + "/ending", "").successful();
        awaitSale("ENDED");
        assertThat(revalidating.get(path).status()).isEqualTo(200);
    }

    @Test
    void theAuditNamesACounterAlteredInRedisAndThePreheaterMendsIt() {
        open(10, 1);
        try (var redis = redis()) {
            // Holding the pre-heater's lock keeps it from mending the counter first.
            await().pollInSameThread()
                    .until(() ->
                            redis.eval(
                                            "if redis.call('exists', KEYS[1]) == 1 then return 0 end return redis.call('hset', KEYS[1], 'test', 1)",
                                            1,
                                            key("lock"))
                                    .equals(1L));
            redis.hincrBy(key("state"), "left", -4);

            assertThat(Audit.run(stack, _ -> {}).findings())
                    .singleElement()
                    .satisfies(
                            finding -> assertThat(finding.row()).contains(key("state"), "left=6"));

            redis.del(key("lock"));
            await().pollInSameThread().until(() -> "10".equals(redis.hget(key("state"), "left")));
        }
    }
}
