package dev.cartwheel.system.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.stack.Service;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RedeliveryTest extends ShopTest {
    @Test
    void eventsSentAgainBackwardsAndARewoundGroupChangeNothing() throws Exception {
        try (var requests = new Broker(stack, "order-events");
                var replies = new Broker(stack, "inventory-events")) {
            String scarce = stocked(1);
            List<String> ids =
                    List.of(
                            reserved(1),
                            reserved(2),
                            reserved(4),
                            customer.waiting(30)
                                    .placeOrder(new Line(scarce, 2))
                                    .as(Api.Order.class)
                                    .id());
            pay(ids.get(1), "p", 2 * PRICE).successful();
            customer.post("/orders/" + ids.get(2) + "/cancellation", "").successful();
            awaitStock(1, 2);
            operator.adjustStock(scarce, 10);
            assertAuditPasses(stack);
            List<JsonNode> before = ids.stream().map(this::read).toList();
            JsonNode ledger = operator.get("/stock/" + sku + "/ledger").json();
            int answers = replies.records().size();

            stack.instance(Service.INVENTORY_SERVICE, 1).stop();
            requests.republish(requests.records().reversed());
            replies.republish(replies.records().reversed());
            requests.rewind("inventory-service");
            stack.up(_ -> {});
            requests.awaitConsumedBy("inventory-service");
            await().pollInSameThread().until(() -> replies.records().size() >= 2 * answers + 12);
            replies.awaitConsumedBy("order-service");

            assertThat(ids.stream().map(this::read)).containsExactlyElementsOf(before);
            assertThat(operator.get("/stock/" + sku + "/ledger").json()).isEqualTo(ledger);
            assertThat(operator.stock(scarce).available()).isEqualTo(11);
        }
    }

    @Test
    void ordersWhoseEventsKafkaLostAreDrivenAgainAndALateCreatedReservesNothing() throws Exception {
        try (var requests = new Broker(stack, "order-events")) {
            stack.instance(Service.INVENTORY_SERVICE, 1).stop();
            List<String> ids =
                    Stream.of(1, 2, 4)
                            .map(units ->
                                    customer.placeOrder(new Line(sku, units))
                                            .as(Api.Order.class)
                                            .id())
                            .toList();
            assertThat(customer.waiting(1).order(ids.get(0)).status()).isEqualTo("PENDING");
            assertThat(pay(ids.get(1), "p", 2 * PRICE).json().get("outcome").asString())
                    .isEqualTo("HELD");
            customer.post("/orders/" + ids.get(2) + "/cancellation", "").successful();
            var lost =
                    await().pollInSameThread()
                            .until(requests::records, records -> records.size() >= 4);
            requests.expireEverything();

            stack.up(_ -> {});
            awaitStatus(ids.get(0), "RESERVED");
            awaitStatus(ids.get(1), "PAID");
            assertAuditPasses(stack);
            var created =
                    lost.stream()
                            .filter(record ->
                                    Broker.header(record, "ce_type").equals("order.created"))
                            .toList();
            requests.republish(created);
            requests.republish(created);
            requests.awaitConsumedBy("inventory-service");

            awaitStock(1, 2);
        }
    }

    @Test
    @Tag("slow")
    void anOrderTooLargeForItsTopicHoldsUpNoOtherAndOnceCancelledReservesNothing()
            throws Exception {
        // Random names, which the producer cannot compress.
        List<String> skus = concurrently(100, _ -> UUID.randomUUID().toString());
        for (String each : skus) {
            operator.putSku(each, "Cup", PRICE);
            operator.adjustStock(each, 1);
        }
        try (var requests = new Broker(stack, "order-events")) {
            requests.limitRecordBytes("2000");
            try {
                Line[] lines = skus.stream().map(each -> new Line(each, 1)).toArray(Line[]::new);
                String id = customer.placeOrder(lines).as(Api.Order.class).id();
                await().until(() ->
                        number(
                                        "SELECT COUNT(*) FROM cartwheel_orders.outbox WHERE failures > 0 AND record_key = '"
                                                + id
                                                + "'")
                                > 0);
                customer.post("/orders/" + id + "/cancellation", "").successful();
                reserved(1);
            } finally {
                requests.limitRecordBytes(null);
            }
        }
        assertAuditPasses(stack);
        assertThat(skus).map(operator::stock).allMatch(stock -> stock.available() == 1);
    }

    @Test
    void aTraceRunsFromTheRequestToTheReply() {
        String traceId = UUID.randomUUID().toString().replace("-", "");
        try (var replies = new Broker(stack, "inventory-events")) {
            String id =
                    customer.with("traceparent", "00-" + traceId + "-b7ad6b7169203331-01")
                            .waiting(30)
                            .placeOrder(new Line(sku, 1))
                            .as(Api.Order.class)
                            .id();

            var reply =
                    replies.records().stream()
                            .filter(record -> new String(record.key(), UTF_8).equals(id))
                            .findFirst()
                            .orElseThrow();

            assertThat(Broker.header(reply, "ce_type")).isEqualTo("inventory.reserved");
            assertThat(Broker.header(reply, "traceparent")).contains(traceId);
            assertThat(new String(reply.value(), UTF_8)).contains("\"orderId\":\"" + id + "\"");
        }
    }

    @Test
    void everyConsumersDeadLettersAreListedReplayedAndDiscardedThroughTheGateway()
            throws Exception {
        for (var consumer :
                Map.of("inventory-service", "order-events", "order-service", "inventory-events")
                        .entrySet()) {
            String path = "/admin/" + consumer.getKey() + "/dead-letters";
            Callable<JsonNode> newest = () -> operator.get(path + "?limit=1").json().at("/items/0");
            try (var topic = new Broker(stack, consumer.getValue())) {
                topic.send(
                        new ProducerRecord<>(
                                consumer.getValue(), sku.getBytes(UTF_8), "垃圾".getBytes(UTF_8)));
            }
            JsonNode first =
                    await().until(newest, letter -> letter.path("key").asString().equals(sku));
            assertThat(first.get("payload").asString()).isEqualTo("垃圾");
            reserved(1);

            operator.post(path + "/" + first.get("id").asString() + "/replay", "").successful();
            JsonNode again =
                    await().until(newest, letter -> letter.path("key").asString().equals(sku));
            operator.delete(path + "/" + again.get("id").asString()).successful();

            assertThat(operator.get(path).json().findValuesAsString("id"))
                    .doesNotContain(first.get("id").asString(), again.get("id").asString());
        }
    }
}
