package dev.cartwheel.system.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.system.SharedStack;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PaymentTest extends ShopTest {
    @Test
    void payingSellsTheUnitsOnceAndASecondPaymentIsOwedBack() {
        String id = reserved(2);

        assertThat(concurrently(10, _ -> outcome(pay(id, "first", 2 * PRICE))))
                .containsOnly("APPLIED");
        assertThat(outcome(pay(id, "second", 2 * PRICE))).isEqualTo("REFUND_DUE");

        assertProblem(pay(id, "first", 1), 422, "payment-reference-reused");
        assertThat(read(id).get("status").asString()).isEqualTo("PAID");
        assertThat(read(id).get("payments").findValuesAsString("outcome"))
                .containsExactly("APPLIED", "REFUND_DUE");
        assertThat(read(id).at("/refundDue/amount").asLong()).isEqualTo(2 * PRICE);
        awaitStock(0, 2);
    }

    @Test
    void moneyThatCannotBeAppliedIsListedUntilItIsSettled() {
        String id = reserved(1);
        String rejected =
                customer.waiting(30).placeOrder(new Line(stocked(0), 1)).as(Api.Order.class).id();

        assertThat(pay(rejected, "r", PRICE).json().get("reason").asString())
                .isEqualTo("order-rejected");
        assertThat(pay(id, "short", PRICE - 1).json().get("reason").asString())
                .isEqualTo("wrong-amount");
        JsonNode refund = backEnd.get("/refunds?settled=false").json().at("/items/0");
        assertThat(refund.get("orderId").asString()).isEqualTo(id);

        String settlement = "/refunds/" + refund.get("id").asString() + "/settlement";
        assertProblem(customer.post(settlement, ""), 403, "forbidden");
        JsonNode settled = backEnd.post(settlement, "").successful().json();
        assertThat(backEnd.post(settlement, "").json()).isEqualTo(settled);
        assertThat(backEnd.get("/refunds?orderId=" + id).json().get("items"))
                .containsExactly(settled);
        assertThat(backEnd.get("/refunds?settled=false").json().findValuesAsString("orderId"))
                .contains(rejected)
                .doesNotContain(id);
        assertThat(read(id).has("refundDue")).isFalse();
        assertThat(outcome(pay(id, "right", PRICE))).isEqualTo("APPLIED");
    }

    @Test
    void aBackEndActingForAShopperSeesAndSettlesOnlyTheirRefunds() {
        String refund = pay(reserved(1), "short", 1).json().get("id").asString();
        Api forOwner = backEnd.with("On-Behalf-Of", customerName);
        Api forOther = backEnd.with("On-Behalf-Of", "other-" + customerName);

        assertThat(forOther.get("/refunds").json().get("items")).isEmpty();
        assertProblem(forOther.post("/refunds/" + refund + "/settlement", ""), 404, "not-found");
        assertThat(forOwner.get("/refunds").json().findValuesAsString("id"))
                .containsExactly(refund);
        assertThat(forOwner.post("/refunds/" + refund + "/settlement", "").json().has("settledAt"))
                .isTrue();
    }

    @Test
    void cancellingAPaidOrderReturnsItsStockAndOwesItsMoney() {
        String id = reserved(3);
        pay(id, "p", 3 * PRICE).successful();
        awaitStock(0, 3);

        JsonNode cancelled =
                customer.post("/orders/" + id + "/cancellation", "").successful().json();

        assertThat(cancelled.get("timeline").findValuesAsString("status"))
                .containsExactly("PENDING", "RESERVED", "PAID", "CANCELLED");
        assertThat(cancelled.at("/refundDue/amount").asLong()).isEqualTo(3 * PRICE);
        assertThat(customer.post("/orders/" + id + "/cancellation", "").json())
                .isEqualTo(cancelled);
        awaitStock(0, 0);
        String counted =
                "SELECT COUNT(*) FROM cartwheel_orders.quota WHERE name = 'unpaid/"
                        + customerName
                        + "'";
        await().until(() -> number(counted) == 0);
    }

    @Test
    void anUnpaidOrderExpiresAndALatePaymentIsOwedBack() {
        String id = place(customer, orderBody("payWithinSeconds", 1)).as(Api.Order.class).id();

        awaitStatus(id, "EXPIRED");

        assertThat(Instant.parse(read(id).at("/timeline/2/at").asString()))
                .isAfterOrEqualTo(read(id).get("payBy").asString());
        assertThat(pay(id, "late", PRICE).json().get("reason").asString())
                .isEqualTo("order-expired");
        awaitStock(0, 0);
    }

    @Test
    void ordersPaidTwiceAtTheirDeadlineEndPaidOrExpiredWithEveryPaymentAccountedFor() {
        var random = new Random(7);
        List<String> ids =
                concurrently(
                        500,
                        i -> {
                            // Spread out, so that the payments meet the deadline and not a queue.
                            LockSupport.parkNanos(i * 10_000_000L);
                            Api buyer = someone().waiting(30).withKey("k");
                            JsonNode order =
                                    Shoppers.persistently(() ->
                                                    buyer.post(
                                                            "/orders",
                                                            orderBody("payWithinSeconds", 2)))
                                            .successful()
                                            .json();
                            String id = order.get("id").asString();
                            Instant payBy = Instant.parse(order.get("payBy").asString());
                            return concurrently(
                                            2,
                                            attempt -> {
                                                LockSupport.parkNanos(
                                                        Duration.between(
                                                                        Instant.now(),
                                                                        payBy.plusMillis(
                                                                                random.nextInt(200)
                                                                                        - 100))
                                                                .toNanos());
                                                Shoppers.persistently(
                                                                () -> pay(id, "p" + attempt, PRICE))
                                                        .successful();
                                                return id;
                                            })
                                    .getFirst();
                        });

        Map<String, Long> endings =
                ids.stream()
                        .map(this::read)
                        .map(order ->
                                order.get("status").asString()
                                        + " owing "
                                        + order.at("/refundDue/amount").asLong() / PRICE)
                        .collect(Collectors.groupingBy(ending -> ending, Collectors.counting()));
        assertThat(endings.keySet()).isSubsetOf("PAID owing 1", "EXPIRED owing 2");
        awaitStock(0, endings.getOrDefault("PAID owing 1", 0L));
    }

    @Test
    void aNotificationCountsOnlyIfFreshAndSigned() throws Exception {
        String id = reserved(1);
        String body = notification(id);
        Instant now = Instant.now();

        assertProblem(stack.api().post("/payment-notifications", body), 401, "bad-signature");
        assertProblem(
                signed(body + " ", now).post("/payment-notifications", body), 401, "bad-signature");
        assertProblem(
                signed(body, now.minusSeconds(600)).post("/payment-notifications", body),
                401,
                "bad-signature");
        assertProblem(
                signed(body, now)
                        .with("webhook-timestamp", "soon")
                        .post("/payment-notifications", body),
                401,
                "bad-signature");
        assertThat(read(id).get("payments")).isEmpty();

        assertThat(outcome(signed(body, now).post("/payment-notifications", body)))
                .isEqualTo("APPLIED");
        assertThat(outcome(signed(body, now).post("/payment-notifications", body)))
                .isEqualTo("APPLIED");
        assertThat(read(id).get("payments")).hasSize(1);
    }

    @Test
    void moneyForAnUnknownOrderIsOwedBackOnce() throws Exception {
        for (String unknown : List.of("12345", SharedStack.unique("no-id"))) {
            String body = notification(unknown);
            Api provider = signed(body, Instant.now());

            assertThat(concurrently(5, _ -> outcome(provider.post("/payment-notifications", body))))
                    .containsOnly("REFUND_DUE");

            JsonNode refunds = backEnd.get("/refunds?orderId=" + unknown).json().get("items");
            assertThat(refunds.findValuesAsString("reason")).containsExactly("unknown-order");
            assertThat(
                            backEnd.post(
                                            "/refunds/"
                                                    + refunds.at("/0/id").asString()
                                                    + "/settlement",
                                            "")
                                    .json()
                                    .has("settledAt"))
                    .isTrue();
        }
    }

    @Test
    void aStreamFromOneInstanceShowsWhatAnotherDidAndEndsWithTheOrder() throws Exception {
        String id = reserved(1);
        for (URI origin :
                List.of(stack.gateway(), stack.instance(Service.ORDER_SERVICE, 2).url())) {
            var request =
                    HttpRequest.newBuilder(origin.resolve("/api/v1/orders/" + id))
                            .header("Accept", "text/event-stream")
                            .header(
                                    "Authorization",
                                    "Bearer " + stack.token(customerName, Role.CUSTOMER));
            try (var http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
                Iterator<String> events =
                        http.send(request.build(), HttpResponse.BodyHandlers.ofLines())
                                .body()
                                .filter(line -> line.startsWith("data: "))
                                .iterator();

                assertThat(events.next()).contains("\"status\":\"RESERVED\",\"items\"");
                atInstance(backEnd, 1)
                        .post(
                                "/orders/" + id + "/payments",
                                Map.of("reference", "p", "amount", cny(PRICE)))
                        .successful();
                assertThat(events.next()).contains("\"status\":\"PAID\",\"items\"");
                atInstance(customer, 1).post("/orders/" + id + "/cancellation", "").successful();
                assertThat(events.next()).contains("\"status\":\"CANCELLED\",\"reason\"");
                assertThat(events.hasNext()).isFalse();
                assertThat(
                                http.send(
                                                request.header("Last-Event-ID", "4").build(),
                                                HttpResponse.BodyHandlers.discarding())
                                        .statusCode())
                        .isEqualTo(204);
            }
            id = reserved(1);
        }
    }

    private static String outcome(Reply payment) {
        return payment.successful().json().get("outcome").asString();
    }

    private static String notification(String orderId) {
        return "{\"orderId\":\"%s\",\"reference\":\"支付-1\",\"amount\":{\"amount\":%d,\"currency\":\"CNY\"}}"
                .formatted(orderId, PRICE);
    }

    /** Signs from the specification, not with the library that the service verifies with. */
    private Api signed(String body, Instant at) throws Exception {
        var mac = Mac.getInstance("HmacSHA256");
        mac.init(
                new SecretKeySpec(
                        Base64.getDecoder()
                                .decode(
                                        stack.clientEnvironment()
                                                .get("PAYMENT_SECRET")
                                                .substring("whsec_".length())),
                        "HmacSHA256"));
        byte[] signature =
                mac.doFinal(("msg_1." + at.getEpochSecond() + "." + body).getBytes(UTF_8));
        return stack.api()
                .with("Webhook-Id", "msg_1")
                .with("webhook-timestamp", Long.toString(at.getEpochSecond()))
                .with(
                        "webhook-signature",
                        "v1,b2xk v1," + Base64.getEncoder().encodeToString(signature));
    }
}
