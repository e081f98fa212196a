package dev.cartwheel.system.cluster;

import static dev.cartwheel.system.SharedStack.unique;
import static dev.cartwheel.system.cluster.ClusterStack.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.audit.Audit;
import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Kafka;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Redis;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

@Tag("slow")
@TestMethodOrder(MethodOrderer.MethodName.class)
class ClusterTest {
    private static final List<String> TOPICS =
            Stream.of(
                            TopicNames.ORDER_EVENTS,
                            TopicNames.INVENTORY_EVENTS,
                            TopicNames.FLEET_REQUESTS,
                            TopicNames.FLEET_EVENTS,
                            TopicNames.TERMINAL_MESSAGES)
                    .flatMap(topic -> Stream.of(topic, TopicNames.deadLettersOf(topic)))
                    .toList();

    private static ClusterStack cluster;
    private final Api operator = cluster.operatorAt(1);

    @BeforeAll
    static void start() throws Exception {
        cluster = new ClusterStack();
        cluster.start("cartwheel.webhooks.allowed-networks: " + Loopback.HOST);
    }

    @BeforeEach
    void putRightWhatAFailedTestLeft() {
        cluster.makeWhole();
    }

    @AfterAll
    static void theAuditPassesAndEveryRecordIsConsumed() {
        try (ClusterStack ending = cluster) {
            Audit.Report report = Audit.run(ending.stack, _ -> {});
            assertThat(report.passed()).as("%s", report).isTrue();
            for (Service service : ClusterStack.BEHIND_GATEWAY) {
                assertThat(admin(service, "dead-letters").get("items")).isEmpty();
                soon().until(() -> lags(service), lags -> lags.equals(Set.of("0")));
            }
        }
    }

    @Test
    void gatewaysSpeakOnlyTlsAndStillReachEachOther() {
        assertThatThrownBy(() -> cluster.stack.operator().get("/orders"))
                .isInstanceOf(UncheckedIOException.class);

        soon().untilAsserted(() -> {
            JsonNode instances = admin(Service.GATEWAY, "traffic-rules/flow/instances");
            assertThat(instances.findValues("rules")).as("%s", instances).hasSize(2);
        });
    }

    @Test
    void kafkaLosesTheBrokerThatIsItsControllerAndNoOrderOrReport() throws Exception {
        try (Admin admin = cluster.kafka.admin();
                var load = new Load(cluster)) {
            load.awaitProgress();
            awaitInSync(admin, 3);
            var topics =
                    TOPICS.stream()
                            .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                            .toList();
            assertThat(admin.describeConfigs(topics).all().get().values())
                    .map(settings -> settings.get("min.insync.replicas").value())
                    .containsOnly("2");
            int id = admin.describeMetadataQuorum().quorumInfo().get().leaderId();
            assertThat(partitions(admin)).anyMatch(partition -> partition.leader().id() == id);
            Kafka lost = cluster.kafka.members.get(id);

            lost.kill();
            awaitInSync(admin, 2);
            load.awaitProgress();
            load.awaitProgress();
            lost.start();
            awaitInSync(admin, 3);

            load.finishAndCheck();
            assertThat(load.balancer.lostConnections).isEmpty();
        }
    }

    @Test
    void nacosTakesRegistrationsAndRulesOnlyWithAnAccount() throws Exception {
        GuardedNacos nacos = cluster.nacos;
        assertThat(nacos.statusWithoutAnAccount("order-service")).isIn(401, 403);
        for (Service service : ClusterStack.BEHIND_GATEWAY) {
            soon().until(() -> nacos.instancesOf(service.id()) == 2);
        }

        operator.put(
                        "/admin/gateway/traffic-rules/flow",
                        List.of(Map.of("resource", "refunds", "count", 0)))
                .successful();
        assertThat(nacos.document("gateway-flow-rules.json")).contains("refunds");
        soon().until(() -> cluster.operatorAt(2).get("/refunds").status() == 429);

        nacos.publish(
                "order-service-flow-rules.json",
                "[{\"resource\":\"place-order\",\"count\":12345}]");
        soon().untilAsserted(() ->
                assertThat(
                                admin(Service.ORDER_SERVICE, "traffic-rules/flow/instances")
                                        .get("items"))
                        .hasSize(2)
                        .allMatch(instance -> instance.path("rules").toString().contains("12345")));

        Instance stranger =
                cluster.stack
                        .with(plan ->
                                plan.withEnvironment(
                                        Service.GATEWAY, "SPRING_CLOUD_NACOS_PASSWORD", "mistyped"))
                        .instance(Service.GATEWAY, ClusterStack.GATEWAYS + 1);
        try {
            assertThatThrownBy(stranger::start).isInstanceOf(Failure.class);
            assertThat(stranger.log()).content().contains("Nacos refused");
        } finally {
            stranger.kill();
        }
    }

    @Test
    void redisLosesEachMasterInTurnDuringASaleAndIsUsedAgain() throws Exception {
        RedisNodes redis = cluster.redis;
        redis.awaitWhole();
        try (var load = new Load(cluster)) {
            var sale = new Sale(cluster, load.balancer);
            sale.awaitRedisInUse();
            awaitCatalogueCachedOnEveryMaster();
            soon().untilAsserted(() -> assertThat(redis.listeners().values()).containsOnly(2L));
            Map<String, Long> listeners = redis.listeners();

            for (Redis master : redis.masters()) {
                master.kill();
                assertThat(sale.rush(12)).isEqualTo(12);
                soon().until(() -> redis.masters().size() == 3);
                sale.awaitRedisInUse();
                awaitCatalogueCachedOnEveryMaster();
                soon().untilAsserted(() -> assertThat(redis.listeners()).isEqualTo(listeners));
                master.start();
                redis.awaitWhole();
            }

            sale.sellOutAndCheck();
            load.finishAndCheck();
            assertThat(load.balancer.lostConnections).isEmpty();
        }
    }

    /** The gateway on static addresses stays, with its connections to the instances that stop. */
    @Test
    void rollingRestartsOfAllServicesAtOnceGiveNo5xxAndNoDuplicate() throws Exception {
        try (var load = new Load(cluster)) {
            load.awaitProgress();

            for (int number : List.of(1, 2)) {
                Stream.concat(Stream.of(Service.GATEWAY), ClusterStack.BEHIND_GATEWAY.stream())
                        .map(service -> restart(cluster.stack.instance(service, number)))
                        .toList()
                        .forEach(CompletableFuture::join);
            }

            load.awaitProgress();
            load.finishAndCheck();
            String staying = cluster.stack.instance(Service.GATEWAY, 3).address();
            assertThat(load.balancer.lostConnections).noneMatch(lost -> lost.contains(staying));
        }
    }

    /** The receiver's address is allowed only by the settings in Nacos. */
    @Test
    void webhooksHaveTheirSettingsFromNacosAndTheirEventsFromKafka() throws Exception {
        var calls = new AtomicInteger();
        var receiver = HttpServer.create(new InetSocketAddress(Loopback.ADDRESS, 0), 0);
        receiver.createContext(
                "/",
                call -> {
                    calls.incrementAndGet();
                    call.sendResponseHeaders(204, -1);
                    call.close();
                });
        receiver.start();
        try {
            String url = "http://" + Loopback.HOST + ":" + receiver.getAddress().getPort();
            operator.put("/webhooks/erp", Map.of("url", url, "types", List.of("order.created")))
                    .successful();
            orderNewSkus(unique("spoon"), 1);

            soon().until(() -> calls.get() > 0);
            operator.delete("/webhooks/erp").successful();
        } finally {
            receiver.stop(0);
        }
    }

    /** One order of many lines reads, locks and fills keys of many slots at once. */
    private void awaitCatalogueCachedOnEveryMaster() {
        soon().until(() -> {
            String family = unique("cup");
            orderNewSkus(family, 8);
            return cluster.redis.masters().stream()
                    .noneMatch(master ->
                            cluster.redis
                                    .ask(master, redis -> redis.keys("*:sku:" + family + "*"))
                                    .isEmpty());
        });
    }

    private void orderNewSkus(String family, int count) {
        var lines = new Api.Line[count];
        for (int n = 0; n < count; n++) {
            lines[n] = new Api.Line(family + n, 1);
            operator.putSku(lines[n].sku(), "Cup", 100);
        }
        new Balancer(cluster).as(unique("collector"), api -> api.placeOrder(lines)).successful();
    }

    private static CompletableFuture<Void> restart(Instance instance) {
        return CompletableFuture.runAsync(
                () -> {
                    instance.stop();
                    instance.start();
                },
                Thread::startVirtualThread);
    }

    private static void awaitInSync(Admin admin, int replicas) {
        soon().ignoreExceptions()
                .untilAsserted(() ->
                        assertThat(partitions(admin))
                                .allSatisfy(partition -> {
                                    assertThat(partition.replicas()).hasSize(3);
                                    assertThat(partition.isr()).hasSize(replicas);
                                }));
    }

    private static List<TopicPartitionInfo> partitions(Admin admin) throws Exception {
        return admin.describeTopics(TOPICS).allTopicNames().get().values().stream()
                .flatMap(topic -> topic.partitions().stream())
                .toList();
    }

    private static Set<String> lags(Service service) {
        return Set.copyOf(admin(service, "backlog").findValuesAsString("lag"));
    }

    private static JsonNode admin(Service service, String path) {
        return cluster.operatorAt(1).get("/admin/" + service.id() + "/" + path).successful().json();
    }
}
