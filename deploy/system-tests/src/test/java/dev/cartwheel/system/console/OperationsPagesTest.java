package dev.cartwheel.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.sun.net.httpserver.HttpServer;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.system.SharedStack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OperationsPagesTest extends ConsoleTest {
    @Test
    void theOverviewCountsTheOrdersOfBothInstances() {
        String sku = stocked(10);
        van();
        Instant start = nextSecond();
        List<Api> instances =
                stack.instances(Service.ORDER_SERVICE).stream()
                        .map(each -> operator.movedTo(each.url()))
                        .toList();
        for (int i = 0; i < 10; i++)
            instances.get(i % 2).waiting(30).placeOrder(new Api.Line(sku, 1)).successful();

        Tab tab = asOperator("overview");

        assertThat(tab.page.locator(".entry").first()).containsText(sku);
        assertThat(tab.card("Terminals online").locator("strong"))
                .hasText(Pattern.compile("^[1-9]"));
        for (String chart :
                List.of("Orders a second", "Blocked requests", "Outbox age", "Consumer lag")) {
            assertThat(tab.card(chart).locator("strong")).hasText(Pattern.compile("^\\d"));
        }
        for (Api instance : instances) {
            await().atMost(PATIENCE)
                    .untilAsserted(() -> {
                        List<JsonNode> seconds =
                                instance.get("/admin/order-service/order-flow?seconds=300")
                                        .successful()
                                        .json()
                                        .path("items")
                                        .valueStream()
                                        .filter(second ->
                                                !Instant.parse(second.path("at").asString())
                                                                .isBefore(start)
                                                        && second.path("orders").asInt() > 0)
                                        .toList();
                        assertThat(
                                        seconds.stream()
                                                .mapToInt(second -> second.path("orders").asInt())
                                                .sum())
                                .isEqualTo(10);
                        assertThat(seconds)
                                .allSatisfy(second ->
                                        assertThat(second.path("reserveMeanMs").asLong())
                                                .isBetween(1L, second.path("reserveMaxMs").asLong())
                                                .isLessThan(30_000));
                    });
        }
        assertThat(operator.get("/admin/order-service/order-flow?seconds=301").status())
                .isEqualTo(400);
        for (String route :
                List.of(
                        "/admin/order-service/order-flow",
                        "/admin/order-service/backlog",
                        "/admin/order-service/traffic",
                        "/admin/gateway/traffic",
                        "/terminal-positions",
                        "/terminal-counts")) {
            assertThat(stack.customer("ann").get(route).status()).as(route).isEqualTo(403);
        }
    }

    @Test
    void aStuckRecordShowsAsLagAndThenAsADeadLetterToReplayAndDiscard() throws Exception {
        String key = SharedStack.unique("letter");
        Tab tab = asOperator("overview");
        try (Connection connection = stack.schema(Service.JT808_GATEWAY).connect();
                var statement = connection.createStatement();
                var producer =
                        new KafkaProducer<>(
                                Map.<String, Object>of(
                                        "bootstrap.servers", stack.kafka().bootstrap()),
                                new ByteArraySerializer(),
                                new ByteArraySerializer())) {
            statement.execute("LOCK TABLES dead_letter WRITE");
            producer.send(
                            new ProducerRecord<>(
                                    TopicNames.TERMINAL_MESSAGES,
                                    key.getBytes(UTF_8),
                                    MARKUP.getBytes(UTF_8)))
                    .get();
            assertThat(tab.card("Consumer lag").locator(".key.busy"))
                    .hasText(Pattern.compile("Fleet [1-9]"));
        }

        tab.go("dead-letters");
        Locator letter = tab.row(key);
        tab.press(letter, "Inspect");
        assertThat(tab.dialog().locator("pre")).hasText(MARKUP);
        tab.submit("Close");
        String id = letter.getAttribute("data-key");
        tab.press(letter, "Replay");
        assertThat(tab.with("tr:not([data-key='" + id + "'])", key)).hasCount(1);
        tab.press(letter, "Discard");
        tab.submit("Discard");
        assertThat(operator.get("/admin/jt808-gateway/dead-letters").body()).doesNotContain(key);
    }

    @Test
    void aFailingDeliveryIsInspectedDiscardedAndSentAgain() throws IOException {
        var status = new AtomicInteger(500);
        HttpServer receiver =
                HttpServer.create(
                        new InetSocketAddress(InetAddress.ofLiteral(Loopback.HOST), 0), 0);
        receiver.createContext(
                "/",
                exchange -> {
                    exchange.sendResponseHeaders(status.get(), 0);
                    exchange.getResponseBody().write(MARKUP.getBytes(UTF_8));
                    exchange.close();
                });
        receiver.start();
        String name = SharedStack.unique("erp");
        try {
            Tab tab = asOperator("webhooks");
            tab.press("Add webhook");
            tab.fill(
                    "Name",
                    name,
                    "URL",
                    "http://127.0.0.1:" + receiver.getAddress().getPort(),
                    "Event types",
                    "order.created");
            tab.submit("Save");
            String order = reservedOrder("ann", stocked(1));

            Locator delivery = tab.row("order.created");
            assertThat(delivery).containsText("HTTP 500 " + MARKUP);
            tab.press(delivery, "Inspect");
            assertThat(tab.dialog()).containsText(order);
            tab.submit("Close");
            tab.press(delivery, "Discard");
            tab.submit("Discard");
            assertThat(delivery).containsText("Discarded");
            status.set(200);
            tab.press(delivery, "Resend");
            assertThat(delivery).containsText("Succeeded");
        } finally {
            operator.delete("/webhooks/" + name);
            receiver.stop(0);
        }
    }

    @Test
    void aLimitSetOnThePageBlocksRequestsWhichAreCountedUntilItIsRemoved() {
        operator.get("/refunds").successful();
        try {
            Tab tab = asOperator("traffic");
            tab.press(tab.row("refunds"), "Set a limit");
            assertThat(tab.dialog()).isVisible();
            tab.fill("Requests a second", "0");
            tab.submit("Save");
            await().atMost(PATIENCE).until(() -> operator.get("/refunds").status() == 429);
            for (int i = 0; i < 2; i++)
                assertThat(operator.get("/refunds").status()).isEqualTo(429);
            assertThat(tab.row("refunds").locator("[data-label=Blocked]")).hasText("3");

            tab.go("traffic/rules?type=flow");
            tab.press(tab.row("refunds0 a second"), "Edit");
            tab.dialog().locator("textarea").fill("{\"resource\":\"refunds\",\"count\":-1}");
            tab.press("Save");
            assertThat(tab.dialog().locator(".field-error")).containsText("count must be");
            tab.submit("Close");
            tab.press(tab.row("refunds"), "Remove");
            tab.submit("Remove");
            await().atMost(PATIENCE).until(() -> operator.get("/refunds").isSuccess());
        } finally {
            operator.put("/admin/gateway/traffic-rules/flow", List.of());
        }
    }

    @Test
    void aServicesTrafficIsSummedOverItsInstances() {
        Instant start = nextSecond();
        for (var instance : stack.instances(Service.ORDER_SERVICE)) {
            for (int i = 0; i < 3; i++)
                operator.movedTo(instance.url()).get("/orders?limit=1").successful();
        }
        await().atMost(PATIENCE)
                .untilAsserted(() -> {
                    JsonNode traffic =
                            operator.get("/admin/order-service/traffic").successful().json();
                    long first =
                            Duration.between(Instant.parse(traffic.path("from").asString()), start)
                                    .toSeconds();
                    assertThat(
                                    traffic.path("tallies")
                                            .valueStream()
                                            .filter(tally ->
                                                    tally.path("resource")
                                                                    .asString()
                                                                    .equals("lists")
                                                            && tally.path("second").asInt()
                                                                    >= first)
                                            .mapToInt(tally -> tally.path("passed").asInt())
                                            .sum())
                            .isEqualTo(6);
                });
    }

    /** Waits for a second in which no earlier test did anything. */
    private static Instant nextSecond() {
        Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        await().until(() -> Instant.now().isAfter(start));
        return start;
    }
}
