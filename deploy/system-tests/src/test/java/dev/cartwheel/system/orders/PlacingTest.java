package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Stock;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.system.SharedStack;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class PlacingTest extends ShopTest {
    @Test
    void anOrderIsAcceptedThenReservedWithItsTextIntact() {
        Map<String, Object> shipTo =
                Map.of(
                        "name",
                        "收件人 🚚",
                        "address",
                        "示例路 1 号'); --\n\\<b>",
                        "latitude",
                        30.25,
                        "longitude",
                        120.15);
        Reply placed =
                place(
                        customer,
                        orderBody(
                                "shipTo",
                                shipTo,
                                "items",
                                List.of(new Line(sku, 2), new Line(sku, 3))));
        JsonNode id = placed.json().get("id");

        assertThat(placed.status()).isEqualTo(201);
        assertThat(id.isString()).isTrue();
        assertThat(placed.header("Location")).contains("/api/v1/orders/" + id.asString());
        Reply read = customer.waiting(30).get("/orders/" + id.asString());
        assertThat(read.as(Api.Order.class))
                .isEqualTo(
                        new Api.Order(
                                id.asString(),
                                customerName,
                                "RESERVED",
                                null,
                                List.of(new Line(sku, 5)),
                                cny(5 * PRICE)));
        assertThat(read.json().get("shipTo")).isEqualTo(new ObjectMapper().valueToTree(shipTo));
        assertThat(read.json().get("timeline").findValuesAsString("status"))
                .containsExactly("PENDING", "RESERVED");
        assertThat(Instant.parse(read.json().get("payBy").asString()))
                .isEqualTo(
                        Instant.parse(read.json().at("/timeline/1/at").asString())
                                .plusSeconds(900));
        assertThat(operator.get("/stock/" + sku + "/ledger").json().findValuesAsString("available"))
                .containsExactly("1000000", "-5");
    }

    @Test
    void oneShortLineRejectsTheWholeOrder() {
        for (String scarce : List.of(stocked(1), stocked(0))) {
            Api.Order order =
                    customer.waiting(30)
                            .placeOrder(new Line(sku, 1), new Line(scarce, 2))
                            .as(Api.Order.class);

            assertThat(order.status()).isEqualTo("REJECTED");
            assertThat(order.reason()).isEqualTo("insufficient-stock");
        }
        awaitStock(0, 0);
    }

    @Test
    void badInputIsRefusedByFieldAndStoresNothing() {
        String euro = SharedStack.unique("EUR");
        String dear = SharedStack.unique("DEAR");
        operator.put("/skus/" + euro, Map.of("name", "E", "price", new Api.Money(1, "EUR")))
                .successful();
        operator.putSku(dear, "D", Long.MAX_VALUE / 2);
        String table =
                """
                {"items":[                                                  | 400 malformed-json items
                {"items":[LINE],TO} x                                       | 400 malformed-json body
                {"items":[LINE],"items":[LINE],TO}                          | 400 malformed-json body
                null                                                        | 400 invalid-request body
                []                                                          | 400 invalid-request body
                {"items":[],TO}                                             | 400 invalid-request items
                {"items":[null],TO}                                         | 400 invalid-request items[0].sku
                {"items":[MANY],TO}                                         | 400 invalid-request items
                {"items":[LINE]}                                            | 400 invalid-request shipTo
                {"items":[{"sku":"GOOD","quantity":0}],TO}                  | 400 invalid-request items[0].quantity
                {"items":[{"sku":"GOOD","quantity":-1}],TO}                 | 400 invalid-request items[0].quantity
                {"items":[LINE,{"sku":"GOOD","quantity":1.5}],TO}           | 400 invalid-request items[1].quantity
                {"items":[{"sku":"GOOD","quantity":"1"}],TO}                | 400 invalid-request items[0].quantity
                {"items":[{"sku":"GOOD","quantity":4294967297}],TO}         | 400 invalid-request items[0].quantity
                {"items":[{"sku":"GOOD","quantity":99999999999999999999}],TO} | 400 invalid-request items[0].quantity
                {"items":[LINE,{"sku":"GOOD","quantity":1000}],TO}          | 400 invalid-request items[1].quantity
                {"items":[LINE],"shipTo":{"name":"\\ud83d","address":"B"}}  | 400 invalid-request shipTo.name
                {"items":[LINE],"shipTo":{"name":"A","address":"B","latitude":91,"longitude":0}} | 400 invalid-request shipTo.latitude
                {"items":[LINE],TO,"payWithinSeconds":901}                  | 400 invalid-request payWithinSeconds
                {"items":[LINE,{"sku":"no such","quantity":1}],TO}          | 422 unknown-sku items[1].sku
                {"items":[{"sku":"GOOD ","quantity":1}],TO}                 | 422 unknown-sku items[0].sku
                {"items":[LINE,{"sku":"EURO","quantity":1}],TO}             | 422 mixed-currencies items[1].sku
                {"items":[{"sku":"COSTLY","quantity":1}],TO}                | 422 total-too-large items[0].quantity
                {"items":[{"sku":"COSTLY","quantity":3}],TO}                | 422 total-too-large items[0].quantity
                {"items":[LINE],TO,"expectedTotal":{"amount":1,"currency":"CNY"}} | 409 price-changed expectedTotal
                {"items":[LINE],TO,"charges":[{"label":"x"}]}               | 403 forbidden charges
                {"items":[LINE],TO,"reference":"HUGE"}                      | 413 body-too-large body
                """;
        long before = number("SELECT COUNT(*) FROM cartwheel_orders.orders");

        table.lines()
                .map(row -> row.split("\\|", -1))
                .forEach(row -> {
                    String body =
                            row[0].replace("MANY", "LINE,".repeat(100) + "LINE")
                                    .replace("LINE", "{\"sku\":\"GOOD\",\"quantity\":1}")
                                    .replace("TO", "\"shipTo\":{\"name\":\"A\",\"address\":\"B\"}")
                                    .replace("GOOD", sku)
                                    .replace("EURO", euro)
                                    .replace("COSTLY", dear)
                                    .replace("HUGE", "x".repeat(65_536));
                    Reply reply = place(someone(), body);
                    assertThat(
                                    reply.status()
                                            + " "
                                            + reply.code()
                                            + " "
                                            + reply.json().at("/errors/0/field").asString())
                            .as(row[0])
                            .isEqualTo(row[1].strip());
                });

        assertProblem(customer.post("/orders", orderBody()), 400, "idempotency-key-missing");
        assertProblem(
                place(customer.with("Accept", "text/html"), orderBody()), 406, "not-acceptable");
        assertProblem(
                place(customer.with("Content-Type", "text/plain"), orderBody()),
                415,
                "unsupported-media-type");
        assertThat(number("SELECT COUNT(*) FROM cartwheel_orders.orders")).isEqualTo(before);
    }

    @Test
    void aKeySentToTwoInstancesAtOnceHasOneEffect() {
        List<Reply> replies =
                concurrently(
                        40,
                        i ->
                                atInstance(customer, 1 + i % 2)
                                        .withKey(i % 3 == 0 ? "\"once\"" : "once")
                                        .post("/orders", orderBody()));

        assertThat(replies).extracting(Reply::status).containsOnly(201);
        assertThat(replies.stream().map(reply -> reply.json().get("id")).distinct()).hasSize(1);
        assertThat(replies)
                .filteredOn(reply -> reply.header("Idempotent-Replayed").isEmpty())
                .hasSize(1);
        awaitStock(1, 0);
    }

    @Test
    void aKeyBelongsToItsCallerItsCaseAndItsBody() {
        JsonNode first = customer.withKey("k").post("/orders", orderBody()).json().get("id");

        assertProblem(
                customer.withKey("k").post("/orders", orderBody("reference", "other")),
                422,
                "idempotency-key-reused");
        assertThat(customer.withKey("K").post("/orders", orderBody()).successful().json().get("id"))
                .isNotEqualTo(first);
        assertThat(
                        someone()
                                .withKey("k")
                                .post("/orders", orderBody())
                                .successful()
                                .json()
                                .get("id"))
                .isNotEqualTo(first);
        assertThat(
                        backEnd.with("On-Behalf-Of", customerName)
                                .withKey("k")
                                .post("/orders", orderBody())
                                .json()
                                .get("id"))
                .isEqualTo(first);
    }

    @Test
    void aRepeatIsRecognisedBeforeAnyRefusal() {
        Api keyed = atInstance(customer, 1).withKey("k");
        Map<String, Object> body = orderBody("expectedTotal", cny(PRICE));
        JsonNode id = keyed.post("/orders", body).json().get("id");
        atInstance(operator, 1)
                .put("/skus/" + sku, Map.of("name", "Kettle", "price", cny(1), "active", false))
                .successful();

        assertProblem(place(keyed, body), 422, "unknown-sku");
        assertThat(keyed.post("/orders", body).json().get("id")).isEqualTo(id);
    }

    @Test
    void aCustomerIsCappedAtFiftyUnpaidOrdersAcrossInstancesAndOthersCanBuy() {
        List<Reply> replies =
                concurrently(
                        120,
                        i ->
                                atInstance(customer, 1 + i % 2)
                                        .withKey("k" + i)
                                        .post("/orders", orderBody()));

        List<Integer> winners =
                IntStream.range(0, 120).filter(i -> replies.get(i).isSuccess()).boxed().toList();
        assertThat(winners).hasSize(50);
        replies.stream()
                .filter(reply -> !reply.isSuccess())
                .forEach(reply -> assertProblem(reply, 409, "too-many-unpaid-orders"));
        assertThat(
                        customer.withKey("k" + winners.getFirst())
                                .post("/orders", orderBody())
                                .header("Idempotent-Replayed"))
                .contains("true");
        assertThat(place(someone(), orderBody()).status()).isEqualTo(201);

        customer.post(
                        "/orders/"
                                + replies.get(winners.getFirst()).json().get("id").asString()
                                + "/cancellation",
                        "")
                .successful();
        assertThat(place(customer, orderBody()).status()).isEqualTo(201);
    }

    @Test
    void aBackEndOrdersForItsShopperWithFreightAndADiscount() {
        var charges =
                List.of(
                        Map.of("label", "运费", "amount", cny(800)),
                        Map.of("label", "Coupon", "amount", cny(-299)));
        Api shopper = backEnd.with("On-Behalf-Of", customerName);

        Api.Order order =
                place(shopper, orderBody("charges", charges, "payWithinSeconds", 86_400))
                        .as(Api.Order.class);

        assertThat(customer.order(order.id()).total()).isEqualTo(cny(2500));
        assertThat(read(order.id()).get("charges").findValuesAsString("label"))
                .containsExactly("运费", "Coupon");
        assertProblem(
                place(
                        shopper,
                        orderBody("charges", List.of(Map.of("label", "x", "amount", cny(-2000))))),
                422,
                "negative-total");
    }

    @Test
    void anothersOrderDoesNotExistForACustomer() {
        String id = reserved(1);
        Api other = someone().with("On-Behalf-Of", customerName);

        assertProblem(other.get("/orders/" + id), 404, "not-found");
        assertProblem(other.post("/orders/" + id + "/cancellation", ""), 404, "not-found");
        assertProblem(
                backEnd.with("On-Behalf-Of", "somebody-else").get("/orders/" + id),
                404,
                "not-found");
        assertThat(other.get("/orders?customer=" + customerName).json().get("items")).isEmpty();
        assertProblem(customer.get("/stock/" + sku), 403, "forbidden");
        assertProblem(
                atInstance(stack.api(), 1).get("/orders/" + id),
                401,
                stack.api().get("/orders/" + id).code());
    }

    @Test
    void listsAreFilteredAndPaged() {
        Instant since = Instant.now().minusSeconds(1);
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            ids.add(
                    place(
                                    atInstance(customer, 1).waiting(30),
                                    orderBody("reference", customerName + i % 2))
                            .json()
                            .get("id")
                            .asString());
        }
        customer.post("/orders/" + ids.get(1) + "/cancellation", "").successful();

        assertThat(listed(customer, "limit=2")).isEqualTo(ids.reversed());
        assertThat(listed(customer, "status=CANCELLED")).containsExactly(ids.get(1));
        assertThat(listed(backEnd, "limit=1&reference=" + customerName + "1"))
                .containsExactly(ids.get(3), ids.get(1));
        assertThat(listed(backEnd, "limit=2&updatedSince=" + since.atOffset(ZoneOffset.ofHours(8))))
                .containsSubsequence(ids.get(0), ids.get(2), ids.get(3), ids.get(4), ids.get(1));
        for (String bad :
                List.of(
                        "status=LOST",
                        "limit=1001",
                        "cursor=x",
                        // Times before and after all that MySQL holds.
                        "cursor=LTcwMDAwMDAwMDAwMDAwOjA&updatedSince=2027-01-01T00:00:00Z",
                        "cursor=NzAwMDAwMDAwMDAwMDAwMDA6MA&updatedSince=2027-01-01T00:00:00Z",
                        "updatedSince=2027-01-01")) {
            Reply reply = customer.get("/orders?" + bad);
            assertProblem(reply, 400, "invalid-request");
            assertThat(bad).startsWith(reply.json().at("/errors/0/field").asString() + "=");
        }
        for (String unreadable : List.of("cursor=%FF", "=x")) {
            assertProblem(customer.get("/orders?" + unreadable), 400, "invalid-request");
        }
    }

    @Test
    void anAdjustmentHappensOnceAndNeverTakesStockBelowZero() {
        String path = "/stock/" + sku + "/adjustments";
        Api keyed = operator.withKey(sku);

        List<Reply> replies =
                concurrently(
                        20, _ -> keyed.post(path, Map.of("delta", -STOCKED + 5, "reason", "盘点")));

        assertThat(replies).extracting(reply -> reply.as(Stock.class).available()).containsOnly(5L);
        assertThat(replies)
                .filteredOn(reply -> reply.header("Idempotent-Replayed").isEmpty())
                .hasSize(1);
        assertProblem(
                keyed.post(path, Map.of("delta", 1, "reason", "盘点")),
                422,
                "idempotency-key-reused");
        assertProblem(
                operator.withKey(sku + "2").post(path, Map.of("delta", -6, "reason", "x")),
                409,
                "insufficient-stock");
        assertProblem(
                operator.withKey(sku + "3")
                        .post(
                                "/stock/new-" + sku + "/adjustments",
                                Map.of("delta", -1, "reason", "x")),
                409,
                "insufficient-stock");
        assertProblem(operator.get("/stock/new-" + sku), 404, "not-found");
    }

    private static List<String> listed(Api caller, String query) {
        List<String> ids = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page =
                    caller.get("/orders?" + query + "&cursor=" + cursor).successful().json();
            page.get("items").forEach(order -> ids.add(order.get("id").asString()));
            cursor = page.get("next").stringValue();
        }
        return ids;
    }
}
