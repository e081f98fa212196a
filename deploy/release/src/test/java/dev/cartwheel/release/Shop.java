package dev.cartwheel.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A day's work through the API, for which every service and server must be wired rightly. */
record Shop(Api operator) {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Returns once every service is routed to. */
    static Shop at(int port, Map<String, String> gatewayEnvironment) throws IOException {
        String token =
                Outcome.of(
                                Release.cartwheel(
                                        gatewayEnvironment,
                                        "token",
                                        "--deployed",
                                        "--role",
                                        "operator",
                                        "--subject",
                                        "me"))
                        .success();
        Api operator = Api.at(URI.create("http://127.0.0.1:" + port)).as(token.strip());
        for (String list : List.of("/orders", "/stock", "/terminals")) {
            await().atMost(PATIENCE).until(() -> operator.get(list).isSuccess());
        }
        return new Shop(operator);
    }

    Api.Order reservedOrder() {
        String id = operator.placeOrder(new Api.Line(stockedSku(), 1)).as(Api.Order.class).id();
        return await().atMost(PATIENCE)
                .until(() -> operator.order(id), order -> order.status().equals("RESERVED"));
    }

    /** Returns the path of its page. */
    String openSale() {
        String sku = stockedSku();
        operator.putSale(sku, sku, 100, 5, Instant.now(), Duration.ofHours(1));
        String page = "/sales/" + sku;
        await().atMost(PATIENCE)
                .until(() -> operator.get(page).json().path("status").asString().equals("OPEN"));
        return page;
    }

    void assertItSells() {
        assertThat(operator.pay(reservedOrder(), "payment").json().path("outcome").asString())
                .isEqualTo("APPLIED");
        String sale = openSale();
        Api buyer = operator.with("On-Behalf-Of", "ann");
        String ticket =
                buyer.post(sale + "/tickets", Map.of())
                        .successful()
                        .json()
                        .path("ticket")
                        .asString();
        Reply purchase =
                buyer.withKey(sale)
                        .post(
                                sale + "/orders",
                                Map.of("ticket", ticket, "quantity", 1, "shipTo", Api.SHIP_TO));
        assertThat(purchase.status()).as("%s", purchase).isEqualTo(201);
    }

    void assertItStoresReports(int terminalPort) throws IOException {
        String number = "" + (13_800_000_000L + terminalPort);
        operator.put("/terminals/" + number, Map.of("plate", "VAN" + terminalPort)).successful();
        Outcome.of(
                        Release.cartwheel(
                                Map.of(),
                                "jt808",
                                "simulate",
                                "--to",
                                "127.0.0.1:" + terminalPort,
                                "-n",
                                "1",
                                "--first-number",
                                number,
                                "--reports",
                                "1"))
                .success();
        await().atMost(PATIENCE)
                .until(() -> operator.get("/terminals/" + number).json().hasNonNull("position"));
    }

    void assertRulesCanBeChanged() {
        Reply changed =
                operator.put(
                        "/admin/order-service/traffic-rules/flow",
                        "[{\"resource\":\"read-order\",\"count\":4321}]");
        assertThat(changed.successful().body()).contains("4321");
    }

    private String stockedSku() {
        String sku = UUID.randomUUID().toString();
        operator.putSku(sku, "Kettle", 200);
        operator.adjustStock(sku, 10);
        return sku;
    }
}
