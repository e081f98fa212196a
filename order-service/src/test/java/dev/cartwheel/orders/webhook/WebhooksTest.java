package dev.cartwheel.orders.webhook;

import static dev.cartwheel.events.TopicNames.FLEET_EVENTS;
import static dev.cartwheel.events.TopicNames.FLEET_REQUESTS;
import static dev.cartwheel.events.TopicNames.ORDER_EVENTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import dev.cartwheel.auth.Role;
import dev.cartwheel.messaging.CloudEvents;
import dev.cartwheel.messaging.Sender;
import dev.cartwheel.messaging.Topics;
import dev.cartwheel.servers.FaultProxy;
import dev.cartwheel.servers.Schema;
import dev.cartwheel.servers.TestServers;
import dev.cartwheel.store.IdList;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

/** From Kafka records to requests at subscribers, on real servers. */
class WebhooksTest {
    private static final int KEPT = 700;
    private static final String[] SETTINGS = {
        Instance.ALLOW_RECEIVERS,
        "cartwheel.webhooks.timeout=10m",
        "cartwheel.webhooks.first-retry=100ms",
        "cartwheel.webhooks.prune-every=200ms",
        "cartwheel.webhooks.max-deliveries=" + KEPT,
        "cartwheel.webhooks.max-subscriptions=3",
        "cartwheel.webhooks.clock-skew=10ms",
        "spring.kafka.consumer.heartbeat-interval=200ms"
    };
    private static final AtomicLong EVENT_IDS = new AtomicLong();

    private static FaultProxy link;
    private static Schema schema;
    private static Instance service;
    private static JdbcTemplate sql;

    private final Receiver receiver = new Receiver(Receiver.answering(204, ""));

    @BeforeAll
    static void start() {
        link = FaultProxy.to(TestServers.mysql().port());
        schema = TestServers.mysql().createSchema("webhooks").through(link);
        service = new Instance(schema, SETTINGS);
        sql = service.bean(JdbcTemplate.class);
        service.bean(Topics.class).ensure(ORDER_EVENTS);
    }

    @AfterAll
    static void stop() {
        service.close();
        link.close();
    }

    @AfterEach
    void deletedSubscriptionsLeaveNothingBehind() {
        service.call("GET", "")
                .body()
                .path("items")
                .forEach(each -> service.call("DELETE", "/" + each.path("id").asString()));
        receiver.close();
        eventually(() -> assertThat(rows("webhook_delivery") + rows("webhook_attempt")).isZero());
    }

    @Test
    void aSubscriptionIsCreatedReplacedListedAndDeletedByOperatorsOnly() {
        Instance.Reply created = service.subscribe("erp", receiver, "order.paid");
        Instance.Reply replaced = service.subscribe("erp", receiver, "order.*");
        assertThat(List.of(created.status(), replaced.status())).containsExactly(201, 200);
        assertThat(replaced.body().path("types").toString()).isEqualTo("[\"order.*\"]");
        assertThat(replaced.body().path("secret").asString())
                .startsWith("whsec_")
                .isEqualTo(created.body().path("secret").asString());
        assertThat(service.call("GET", "/erp").body()).isEqualTo(replaced.body());
        assertThat(service.call("GET", "").body().toString())
                .contains("erp")
                .doesNotContain("whsec_");
        assertThat(service.call(Role.SERVICE, "GET", "/erp", "").status()).isEqualTo(403);
        assertThat(service.call(Role.SERVICE, "GET", "/erp/deliveries", "").status())
                .isEqualTo(403);
        assertThat(service.call("GET", "/erp/deliveries?status=LOST").status()).isEqualTo(400);
        assertThat(service.call("POST", "/erp/deliveries/1/resend").status()).isEqualTo(404);

        assertThat(
                        Stream.of("b", "c", "d")
                                .map(id -> service.subscribe(id, receiver, "sale.*").status()))
                .containsExactly(201, 201, 409);

        assertThat(service.call("DELETE", "/erp").status()).isEqualTo(204);
        assertThat(service.call("GET", "/erp/deliveries").status()).isEqualTo(404);
    }

    @Test
    void withDefaultSettingsALoopbackTargetIsRefusedAsIsAMisspeltType() {
        try (var strict = new Instance(schema)) {
            assertThat(
                            Stream.of("order.paid", "order.payed")
                                    .map(type -> strict.subscribe("erp", receiver, type))
                                    .map(reply ->
                                            reply.status()
                                                    + " "
                                                    + reply.body().path("code").asString()))
                    .containsExactly("422 target-not-allowed", "422 unknown-event-type");
        }
        assertThat(rows("webhook")).isZero();
    }

    @Test
    void whatFollowsTheSubscriptionArrivesOnceAndSigned() throws Exception {
        publish(event("order.paid", "before"));
        String secret =
                service.subscribe("erp", receiver, "order.*").body().path("secret").asString();
        var paid = event(ORDER_EVENTS, "order.paid", "k", "{\"note\":\"茶壶 🫖\",\"weight\":1.10}");
        publish(
                paid,
                paid,
                event(ORDER_EVENTS, "refund.settled", "k", "{}"),
                event(ORDER_EVENTS, "order.paid", "k", "not JSON"),
                event(ORDER_EVENTS, "order.delivered", "k", "{}"));

        eventually(() ->
                assertThat(deliveries("erp", "status=SUCCEEDED").findValuesAsString("type"))
                        .contains("order.delivered"));
        eventually(() -> assertThat(deliveries("erp", "status=PENDING")).isEmpty());
        assertThat(
                        receiver.requests.stream()
                                .map(request -> request.event().path("type").asString()))
                .containsExactlyInAnyOrder("order.paid", "order.delivered");
        assertThat(
                        sql.queryForList(
                                "SELECT error FROM dead_letter WHERE consumer_group = ?",
                                String.class,
                                Feed.GROUP))
                .contains("its value is not JSON");
        for (Receiver.Request request : receiver.requests) {
            var headers = new HashMap<String, List<String>>();
            request.headers()
                    .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
            new Webhook(secret).verify(request.body(), headers);
            assertThat(headers.get("content-type").getFirst())
                    .startsWith("application/cloudevents+json");
            assertThat(request.event().propertyNames())
                    .containsExactlyInAnyOrder(
                            "specversion",
                            "id",
                            "source",
                            "type",
                            "time",
                            "subject",
                            "schemaversion",
                            "datacontenttype",
                            "data");
        }
        assertThat(receiver.requests)
                .anyMatch(request ->
                        request.body().contains("\"data\":{\"note\":\"茶壶 🫖\",\"weight\":1.10}"));
    }

    @Test
    void withNoSubscriptionNothingIsFetchedThenOrLater() {
        eventually(() ->
                assertThat(Thread.getAllStackTraces().keySet())
                        .noneMatch(thread -> thread.getName().contains(Feed.GROUP)));
        publish(events("unwanted", 50));
        long sinceMs = Instant.now().toEpochMilli() + 1;
        eventually(() -> assertThat(Instant.now().toEpochMilli()).isGreaterThan(sinceMs));
        publish(event("order.paid", "wanted"));

        List<String> fetched = new ArrayList<>();
        try (var feed = new Feed(service.bean(KafkaProperties.class))) {
            eventually(() -> {
                feed.poll(Map.of(ORDER_EVENTS, sinceMs))
                        .forEach(record -> fetched.add(new String(record.key(), UTF_8)));
                assertThat(fetched).contains("wanted");
            });
        }
        assertThat(fetched).containsExactly("wanted");
    }

    @Test
    void aFailingDeliveryIsRetriedGivenUpResentAndFinallyPruned() {
        receiver.behaviour = Receiver.answering(503, "down for stocktaking");
        service.subscribe("erp", receiver, "order.paid");
        publish(event("order.paid", "k"));
        eventually(
                () -> assertThat(deliveries("erp", "").at("/0/attempts").size()).isGreaterThan(1));
        JsonNode pending = deliveries("erp", "").get(0);
        String path = "/erp/deliveries/" + pending.path("id").asString();
        assertThat(pending.at("/attempts/0/status").asInt()).isEqualTo(503);
        assertThat(pending.at("/attempts/0/response").asString()).isEqualTo("down for stocktaking");
        assertThat(pending.path("payload")).isEqualTo(receiver.requests.element().event());
        assertThat(
                        sql.queryForObject(
                                "SELECT TIMESTAMPDIFF(HOUR, created_at, give_up_at) FROM webhook_delivery",
                                Integer.class))
                .isEqualTo(72);

        sql.update("UPDATE webhook_delivery SET give_up_at = created_at");
        awaitStatus(path, "FAILED");
        assertThat(service.call("DELETE", path).status()).isEqualTo(204);
        awaitStatus(path, "DISCARDED");

        receiver.behaviour = Receiver.answering(200, "");
        assertThat(service.call("POST", path + "/resend").status()).isEqualTo(202);
        awaitStatus(path, "SUCCEEDED");
        assertThat(service.call("GET", path).body().path("attempts"))
                .hasSameSizeAs(receiver.requests);
        assertThat(receiver.requests)
                .allMatch(request -> request.id().equals(pending.path("messageId").asString()));
        assertThat(service.call("DELETE", path).status()).isEqualTo(409);

        sql.update("UPDATE webhook_delivery SET created_at = created_at - INTERVAL 7 DAY");
        eventually(() -> assertThat(rows("webhook_delivery") + rows("webhook_attempt")).isZero());
    }

    @Test
    void aResendOutranksTheAttemptThatWasUnderWay() {
        var held = new CompletableFuture<Void>();
        receiver.behaviour =
                exchange -> {
                    held.join();
                    Receiver.answering(204, "").handle(exchange);
                };
        service.subscribe("erp", receiver, "order.paid");
        publish(event("order.paid", "k"));
        eventually(() -> assertThat(receiver.requests).hasSize(1));
        String path = "/erp/deliveries/" + deliveries("erp", "").at("/0/id").asString();

        service.call("POST", path + "/resend");
        held.complete(null);

        awaitStatus(path, "SUCCEEDED");
        assertThat(service.call("GET", path).body().path("attempts")).hasSize(2);
    }

    @Test
    void anEndpointThatHangsDelaysNoOtherAndItsBacklogIsBounded() {
        try (var hanging = new Receiver(Receiver.HANG)) {
            service.subscribe("hanging", hanging, "order.paid");
            service.subscribe("fast", receiver, "order.paid");
            publish(events("a", KEPT));
            eventually(() -> assertThat(deliveries("fast", "status=SUCCEEDED")).hasSize(KEPT));
            publish(events("b", 100));

            eventually(() -> assertThat(receiver.requests).hasSize(KEPT + 100));
            assertThat(receiver.subjects()).doesNotHaveDuplicates();
            assertThat(hanging.requests).hasSize(16);
            eventually(() -> assertThat(rows("webhook_delivery")).isEqualTo(2 * KEPT));
            eventually(() ->
                    assertThat(
                                    service.bean(MeterRegistry.class)
                                            .counter("cartwheel.webhook.dropped")
                                            .count())
                            .isEqualTo(100));

            JsonNode first = service.call("GET", "/hanging/deliveries?limit=600").body();
            assertThat(deliveries("hanging", "cursor=" + first.path("next").asString()))
                    .hasSize(KEPT - 600);
        }
    }

    @Test
    void aDeadLetterRaisesAnAlertAndATopicMayAppearLater() {
        service.subscribe("pager", receiver, "dead-letter.parked", "geofence.*");
        publish(
                new ProducerRecord<>(FLEET_REQUESTS, "poison".getBytes(UTF_8), new byte[] {-1}),
                event(FLEET_EVENTS, "geofence.entered", "13900000001", "{}"));

        eventually(() ->
                assertThat(receiver.subjects())
                        .containsExactlyInAnyOrder(FLEET_REQUESTS, "13900000001"));
        assertThat(receiver.requests.stream().map(request -> request.event().path("data")))
                .contains(
                        Instance.json(
                                """
                                {"topic":"fleet-requests","group":"refuser","key":"poison","eventType":null,"error":"beyond me"}\
                                """));
    }

    @Test
    void nothingIsLostToALostCommitReplyOrAnInstanceThatComesAndGoes() {
        try (var other = new Instance(schema, SETTINGS)) {
            // Neighbouring names fall in neighbouring slots, so each instance holds one.
            other.subscribe("a", receiver, "order.paid");
            other.subscribe("b", receiver, "order.paid");
            FaultProxy.CommitFault stored = link.dropCommitReply("INSERT INTO webhook_delivery");
            publish(events("first", 50));
            awaitSucceeded(50);
            FaultProxy.CommitFault recorded = link.dropCommitReply("INSERT INTO webhook_attempt");
            publish(events("second", 50));
            awaitSucceeded(100);
            assertThat(stored.hasStruck() && recorded.hasStruck()).isTrue();
            publish(events("third", 50));
        }
        awaitSucceeded(150);
        assertThat(rows("webhook_delivery")).isEqualTo(300);
        assertThat(receiver.requests.stream().map(Receiver.Request::id).distinct()).hasSize(300);
    }

    @Test
    void noRoutineQueryReadsAWholeBacklog() {
        DeliveryMapper mapper = service.bean(DeliveryMapper.class);
        Instant now = Instant.now();
        service.bean(TransactionTemplate.class)
                .executeWithoutResult(transaction -> {
                    transaction.setRollbackOnly();
                    sql.update(
                            """
                            INSERT INTO webhook_delivery
                            WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 99)
                            SELECT 1, a.i * 100 + b.i, CONCAT(a.i, '-', b.i), 'order.paid', '{}', IF(a.i < 50, 'SUCCEEDED', 'PENDING'),
                                0, 0, IF(a.i < 50, NULL, '2020-01-01'), NOW(), NOW() FROM n a, n b\
                            """);
                    long before = rowsRead();
                    assertThat(mapper.withAnyDue(List.of(1L, 2L), now)).containsExactly(1L);
                    assertThat(mapper.due(1, now, new IdList(List.of(5000L)), 10))
                            .first()
                            .extracting(Delivery::id)
                            .isEqualTo(5001L);
                    assertThat(mapper.newest(1, Long.MAX_VALUE, 10)).hasSize(10);
                    assertThat(mapper.newestWith(1, Delivery.State.SUCCEEDED, Long.MAX_VALUE, 10))
                            .hasSize(10);
                    assertThat(mapper.oldest(1, Delivery.State.SUCCEEDED, Instant.EPOCH, 10))
                            .isEmpty();
                    assertThat(mapper.nextWithDeliveries(0)).isEqualTo(1);
                    assertThat(rowsRead() - before).isLessThan(200);
                });
    }

    private static long rowsRead() {
        return sql
                .query("SHOW SESSION STATUS LIKE 'Handler_read%'", (row, _) -> row.getLong(2))
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private static void awaitSucceeded(int count) {
        for (String id : List.of("a", "b")) {
            eventually(() -> assertThat(deliveries(id, "status=SUCCEEDED")).hasSize(count));
        }
    }

    private static void awaitStatus(String path, String status) {
        eventually(() ->
                assertThat(service.call("GET", path).body().path("status").asString())
                        .isEqualTo(status));
    }

    private static JsonNode deliveries(String id, String query) {
        Instance.Reply reply = service.call("GET", "/" + id + "/deliveries?limit=1000&" + query);
        assertThat(reply.status()).isEqualTo(200);
        return reply.body().path("items");
    }

    private static int rows(String table) {
        return sql.queryForObject("SELECT COUNT(*) FROM " + table, Integer.class);
    }

    private static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .untilAsserted(assertion);
    }

    private static List<ProducerRecord<byte[], byte[]>> events(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> event("order.paid", prefix + i)).toList();
    }

    private static ProducerRecord<byte[], byte[]> event(String type, String key) {
        return event(ORDER_EVENTS, type, key, "{}");
    }

    static ProducerRecord<byte[], byte[]> event(
            String topic, String type, String key, String json) {
        return CloudEvents.toRecord(
                topic,
                key,
                json,
                new CloudEvents.Attributes(
                        Long.toString(EVENT_IDS.incrementAndGet()),
                        "/test",
                        type,
                        1,
                        Instant.now(),
                        null));
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    private static void publish(ProducerRecord<byte[], byte[]>... records) {
        publish(List.of(records));
    }

    private static void publish(List<ProducerRecord<byte[], byte[]>> records) {
        assertThat(service.bean(Sender.class).send(records)).allMatch(Optional::isEmpty);
    }
}
