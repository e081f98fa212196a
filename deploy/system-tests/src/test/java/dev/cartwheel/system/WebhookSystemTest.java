package dev.cartwheel.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class WebhookSystemTest {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final List<String> TYPES = List.of("order.created", "inventory.reserved");

    /** Neighbouring names fall in neighbouring slots, so each instance delivers for one. */
    private static final List<String> WEBHOOKS = List.of("/webhooks/erp-1", "/webhooks/erp-2");

    private final Stack stack = SharedStack.get();
    private final String sku = SharedStack.unique("kettle");
    private final Set<String> tried = ConcurrentHashMap.newKeySet();
    private final Map<String, String> acceptedById = new ConcurrentHashMap<>();
    private volatile boolean answering;

    @Test
    void everyEventReachesEverySubscriberThoughAnInstanceIsKilledMidDelivery() throws IOException {
        HttpServer receiver =
                HttpServer.create(
                        new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 128);
        receiver.createContext("/", this::receive);
        receiver.start();
        Api operator = stack.operator();
        Api survivor = operator.movedTo(stack.instance(Service.ORDER_SERVICE, 1).url());
        try {
            operator.putSku(sku, "Kettle", 1999);
            operator.adjustStock(sku, 100);
            for (String webhook : WEBHOOKS) {
                String url = "http://127.0.0.1:" + receiver.getAddress().getPort() + webhook;
                operator.put(webhook, Map.of("url", url, "types", TYPES)).successful();
            }
            List<String> orders = new ArrayList<>(place(stack.customer(SharedStack.unique("ann"))));
            await().atMost(PATIENCE).until(() -> tried.containsAll(WEBHOOKS));

            answering = true;
            stack.instance(Service.ORDER_SERVICE, 2).kill();
            orders.addAll(place(survivor));

            List<String> expected = new ArrayList<>();
            for (String webhook : WEBHOOKS) {
                TYPES.forEach(type ->
                        orders.forEach(order -> expected.add(webhook + " " + type + " " + order)));
            }
            await().atMost(PATIENCE)
                    .untilAsserted(() ->
                            assertThat(acceptedById.values()).containsOnlyOnceElementsOf(expected));
            for (String webhook : WEBHOOKS) {
                await().atMost(PATIENCE)
                        .until(() ->
                                survivor.get(webhook + "/deliveries?status=PENDING")
                                        .successful()
                                        .json()
                                        .path("items")
                                        .isEmpty());
            }
        } finally {
            WEBHOOKS.forEach(survivor::delete);
            receiver.stop(0);
        }
    }

    private List<String> place(Api caller) {
        return Stream.generate(
                        () -> caller.placeOrder(new Api.Line(sku, 1)).as(Api.Order.class).id())
                .limit(10)
                .toList();
    }

    /** Until it is answering, requests are left to hang. */
    private void receive(HttpExchange exchange) throws IOException {
        String webhook = exchange.getRequestURI().getPath();
        JsonNode event =
                new ObjectMapper()
                        .readTree(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        if (answering) {
            acceptedById.put(
                    exchange.getRequestHeaders().getFirst("webhook-id"),
                    webhook
                            + " "
                            + event.path("type").asString()
                            + " "
                            + event.at("/data/orderId").asString());
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        }
        tried.add(webhook);
    }
}
