package dev.cartwheel.system.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.system.SharedStack;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Files on their way through the gateway into the stores. */
class ImportTest {
    private static final String HEADER = "sku,name,price,currency\n";
    private static final int LIMIT = 20 * 1024 * 1024;

    private final Stack stack = SharedStack.get();
    private final Api operator = stack.operator();
    private final Api csv = operator.with("Content-Type", "text/csv");
    private final String sku = SharedStack.unique("SKU");

    @Test
    void aGbkSheetCreatesAndReplacesSkusButPutsNoneBackOnSale() {
        operator.put(
                        "/skus/" + sku,
                        Map.of("name", "Old", "price", new Api.Money(1, "CNY"), "active", false))
                .successful();
        byte[] file =
                "价目表;;;;\r\n货号;名称;价格;币种;上架\r\n%s;水壶;1.200;CNY;\r\n%s-2;杯;9,5;CNY;否\r\n%s-3;碗;3;CNY;\r\n"
                        .formatted(sku, sku, sku)
                        .getBytes(Charset.forName("GBK"));

        Reply reply =
                operator.with("Content-Type", "text/csv; charset=GBK")
                        .post("/skus/import?decimal=comma", file);

        assertThat(reply.successful().json().path("imported").asInt()).isEqualTo(3);
        assertThat(operator.get("/skus?limit=3&cursor=" + cursorBefore(sku)).json().path("items"))
                .map(each ->
                        each.path("name").asString()
                                + " "
                                + each.at("/price/amount")
                                + " "
                                + each.path("active"))
                .containsExactly("水壶 120000 false", "杯 950 false", "碗 300 true");
    }

    @Test
    void oneBadRowEarlyInALargeFileIsReportedAndNothingIsStored() {
        String file = HEADER + sku + ",Kettle,1,CNY\n" + "B,Mug,1.234,CNY\n".repeat(300_000);

        Reply reply = csv.post("/skus/import", file);

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.json().at("/errors/0/field").asString()).isEqualTo("rows[3].price");
        assertThat(operator.get("/skus/" + sku).status()).isEqualTo(404);
    }

    @Test
    void aFileOfTwentyMebibytesPassesAndOneByteMoreDoesNot() throws Exception {
        String row = "sku,name,price,currency,note\n" + sku + ",Kettle,1,CNY,";
        String largest = row + "x".repeat(LIMIT - row.length());

        assertThat(csv.post("/skus/import", largest).successful().json().path("imported").asInt())
                .isEqualTo(1);

        // Straight to the service and with no length announced, so that only counting can stop it.
        var tooLarge =
                HttpRequest.newBuilder(
                                stack.instance(Service.ORDER_SERVICE, 1)
                                        .url()
                                        .resolve("/api/v1/skus/import"))
                        .header("Authorization", "Bearer " + stack.token("importer", Role.OPERATOR))
                        .header("Content-Type", "text/csv")
                        .POST(
                                HttpRequest.BodyPublishers.fromPublisher(
                                        HttpRequest.BodyPublishers.ofString(largest + "x")));
        try (var http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            assertThat(http.send(tooLarge.build(), HttpResponse.BodyHandlers.ofString()).body())
                    .contains("body-too-large");
        }
    }

    @Test
    void onlyAnOperatorImportsAndOnlyCsv() {
        assertThat(
                        stack.customer("someone")
                                .with("Content-Type", "text/csv")
                                .post("/skus/import", HEADER)
                                .status())
                .isEqualTo(403);
        assertThat(operator.post("/skus/import", HEADER).status()).isEqualTo(415);
        assertThat(
                        operator.with("Content-Type", "text/csv; charset=ansi")
                                .post("/skus/import", HEADER)
                                .status())
                .isEqualTo(415);
    }

    private static String cursorBefore(String sku) {
        int last = sku.length() - 1;
        String before = sku.substring(0, last) + (char) (sku.charAt(last) - 1) + "~";
        return Base64.getUrlEncoder().withoutPadding().encodeToString(before.getBytes(UTF_8));
    }
}
