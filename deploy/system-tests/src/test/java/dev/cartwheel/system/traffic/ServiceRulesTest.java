package dev.cartwheel.system.traffic;

import static dev.cartwheel.launcher.stack.Service.ORDER_SERVICE;
import static dev.cartwheel.system.SharedStack.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Instance;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Rules set through the API, on two instances of order-service. */
class ServiceRulesTest extends TrafficTest {
    private final Api ann = stack.customer(unique("ann"));

    @Test
    void aChangeIsOnEveryInstanceWhenItIsAnsweredAndCanBeRolledBack() {
        String sku = stockedSku();
        String flow = rules("order-service", "flow");
        instances(flow, 2);
        JsonNode baseline = operator.get(flow).json();

        operator.put(flow, List.of(Map.of("resource", "read-sku", "count", 0))).successful();
        for (Instance instance : stack.instances(ORDER_SERVICE)) {
            assertBlocked(
                    ann.movedTo(instance.url())
                            .with("Accept", "text/html,*/*")
                            .get("/skus/" + sku));
        }
        assertThat(instances(flow, 2).findValues("rules")).containsOnly(operator.get(flow).json());

        JsonNode history = operator.get(flow + "/history").json().get("items");
        assertThat(history.at("/0/rules").findValuesAsString("resource"))
                .containsExactly("read-sku");
        assertThat(history.at("/0/at").isString()).isTrue();
        Reply undone =
                operator.post(flow + "/history/" + history.at("/1/version") + "/rollback", "{}");

        assertThat(undone.json()).isEqualTo(baseline);
        assertThat(ann.get("/skus/" + sku).status()).isEqualTo(200);
        assertThat(operator.post(flow + "/history/9999/rollback", "{}").status()).isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gateway", "order-service", "inventory-service", "jt808-gateway"})
    void everyServiceRefusesABadRuleWithTheReasonAndPointsOutAMisspeltName(String service) {
        String flow = rules(service, "flow");
        JsonNode before = operator.get(flow).json();

        Reply refused = operator.put(flow, "[{\"resource\":\"lists\",\"count\":-1}]");

        assertThat(refused.status()).isEqualTo(400);
        assertThat(refused.json().at("/errors/0/field").asString()).isEqualTo("[0].count");
        assertThat(operator.put(flow, "[{").code()).isEqualTo("malformed-json");
        assertThat(operator.put(flow, " ".repeat(70_000)).status()).isEqualTo(413);
        assertThat(ann.put(flow, "[]").status()).isEqualTo(403);
        assertThat(operator.get(flow).json()).isEqualTo(before);
        assertThat(set(flow, "[{'resource':'lsits','count':1}]").header("Unknown-Resource"))
                .hasValue("lsits");
    }

    @Test
    void aHotSkuOrSaleIsLimitedAlone() {
        String hot = stockedSku();
        String calm = stockedSku();
        String sale = unique("sale");
        operator.put(
                        "/sales/" + sale,
                        Map.of(
                                "sku",
                                calm,
                                "price",
                                new Api.Money(1, "CNY"),
                                "quantity",
                                1,
                                "perCustomerLimit",
                                1,
                                "startsAt",
                                Instant.now().plusSeconds(3600).toString(),
                                "endsAt",
                                Instant.now().plusSeconds(7200).toString()))
                .successful();
        String rule =
                "{'resource':'%s','paramIdx':0,'count':1000,'paramFlowItemList':[{'object':'%s','count':0}]}";
        set(
                rules("order-service", "param-flow"),
                List.of(
                                rule.formatted("place-order", hot),
                                rule.formatted("sale-ticket", sale),
                                rule.formatted("sale-order", sale))
                        .toString());

        assertBlocked(ann.placeOrder(new Line(calm, 1), new Line(hot, 1)));
        assertThat(ann.placeOrder(new Line(calm, 1)).status()).isEqualTo(201);
        assertBlocked(ann.post("/sales/" + sale + "/tickets", "{}"));
        assertBlocked(ann.withKey("k").post("/sales/" + sale + "/orders", "{}"));
        assertThat(ann.post("/sales/another/tickets", "{}").status()).isEqualTo(404);
        await().atMost(PATIENCE)
                .until(() ->
                        operator.get("/sales/" + sale + "/report")
                                        .json()
                                        .at("/refusals/rate-limited")
                                        .asInt()
                                == 2);
        operator.post("/sales/" + sale + "/ending", "{}").successful();
    }

    @Test
    void overloadProtectionSparesPaymentsCancellationsAndOperators() {
        String sku = stockedSku();
        Api.Order order = ann.waiting(30).placeOrder(new Line(sku, 1)).as(Api.Order.class);

        set(rules("order-service", "system"), "[{'qps':0}]");

        assertBlocked(ann.placeOrder(new Line(sku, 1)));
        assertThat(
                        List.of(
                                operator.post(
                                        "/orders/" + order.id() + "/payments",
                                        Map.of("reference", "r", "amount", order.total())),
                                ann.post("/orders/" + order.id() + "/cancellation", "{}"),
                                operator.get("/admin/order-service/dead-letters")))
                .allMatch(Reply::isSuccess);
    }

    @Test
    void aBlockListInAServiceKnowsWhoIsCalling() {
        var line = new Line(stockedSku(), 1);
        set(
                rules("order-service", "authority"),
                "[{'resource':'place-order','strategy':1,'limitApp':'mallory'}]");

        assertBlocked(stack.customer("mallory").placeOrder(line));
        assertBlocked(operator.with("On-Behalf-Of", "mallory").placeOrder(line));
        assertThat(ann.placeOrder(line).status()).isEqualTo(201);
    }

    @Test
    void switchesShedWhatIsNotEssentialWhileOrdersGoOn() {
        String sku = stockedSku();
        String shed = rules("order-service", "shed");
        set(shed, "['availability','lists']");
        set(rules("jt808-gateway", "shed"), "['exports']");

        assertThat(ann.get("/skus/" + sku).successful().json().path("available").isNumber())
                .isFalse();
        assertBlocked(ann.get("/orders"));
        assertBlocked(operator.with("Accept", "text/csv").get("/terminals/1/positions"));
        assertThat(operator.get("/terminals").status()).isEqualTo(200);
        assertThat(ann.placeOrder(new Line(sku, 1)).status()).isEqualTo(201);
        stack.up(_ -> {});

        set(shed, "[]");
        assertThat(ann.get("/orders").status()).isEqualTo(200);
        await().atMost(PATIENCE)
                .until(() -> ann.get("/skus/" + sku).json().path("available").isNumber());
    }
}
