package dev.cartwheel.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Loopback;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class ChartTest {
    private static final Set<String> SERVICES =
            Set.of(
                    "gateway",
                    "order-service",
                    "inventory-service",
                    "jt808-gateway",
                    "sale-service",
                    "fleet-service");

    @Test
    void eachServiceHasItsObjectsAndNoSecretIsMade() throws IOException {
        Chart chart = Chart.with("podMonitor.enabled=true");

        assertThat(Chart.helm("lint").success()).doesNotContain("WARNING");
        for (String kind :
                List.of(
                        "Deployment",
                        "HorizontalPodAutoscaler",
                        "PodDisruptionBudget",
                        "NetworkPolicy")) {
            assertThat(chart.specs(kind).keySet()).as(kind).isEqualTo(SERVICES);
        }
        assertThat(chart.specs("PodMonitor")).hasSize(1);
        assertThat(chart.objects())
                .noneMatch(object -> object.path("kind").asString().equals("Secret"));
        assertThat(Chart.with("split=false").specs("Deployment")).hasSize(4);
    }

    @ParameterizedTest
    @CsvSource({
        "secret=, secret is required",
        "mysql.address=, mysql.address is required",
        "redis.host=, redis.host or redis.clusterNodes is required",
        "networkPolicy.dashboard=null, must select the dashboard",
        "services.sale-service.maxReplicas=17, at most 24 pods",
        "defaults.replicas=9, above maxReplicas"
    })
    void valuesThatCannotWorkAreRefused(String setting, String message) throws IOException {
        assertThat(Chart.helm("template", setting).failure()).contains(message);
    }

    @Test
    void onlyTheDashboardIsLetThroughToACommandPort() throws IOException {
        for (JsonNode policy : Chart.with().specs("NetworkPolicy").values()) {
            assertThat(policy.required("ingress"))
                    .allMatch(rule -> !rule.path("ports").isEmpty())
                    .filteredOn(rule -> rule.findValuesAsString("port").contains("8719"))
                    .singleElement()
                    .extracting(rule -> rule.get("from").toString())
                    .isEqualTo(
                            "[{\"podSelector\":{\"matchLabels\":{\"app.kubernetes.io/name\":\"sentinel-dashboard\"}}}]");
        }
    }

    @Test
    void aServicesOwnValuesWin() throws IOException {
        Chart chart =
                Chart.with(
                        "services.gateway.maxReplicas=2",
                        "defaults.env[0].name=TZ,defaults.env[0].value=UTC",
                        "services.gateway.env[0].name=CARTWHEEL_NACOS_ADDRESS,services.gateway.env[0].value=other:1");

        assertThat(chart.specs("HorizontalPodAutoscaler")).doesNotContainKey("gateway");
        assertThat(chart.specs("Deployment").get("gateway").path("replicas").asInt()).isEqualTo(2);
        assertThat(chart.container("gateway").findValuesAsString("value"))
                .contains("UTC", "other:1")
                .doesNotContain("nacos:8848");
        assertThat(chart.container("order-service").findValuesAsString("value"))
                .contains("UTC", "nacos:8848");
    }

    @Test
    void theServicesWorkWithTheEnvironmentOfTheirPods() throws IOException, SQLException {
        Servers servers = Servers.get();
        Network network = servers.network;
        Map<String, String> secret = secretFor(servers.compose);
        Chart chart =
                Chart.with(
                        "kafka.securityProtocol=SASL_PLAINTEXT",
                        "kafka.saslMechanism=PLAIN",
                        "nacos.username=nacos");
        var pods = new ArrayList<Container>();
        for (String service : SERVICES) {
            JsonNode container = chart.container(service);
            String pod = service + "-pod";
            pods.add(
                    Container.ofImage(
                            pod,
                            ComposeFile.texts(container.required("args")),
                            chart.environment(service, secret),
                            network,
                            probes(container, pod, network)));
        }
        try {
            Container.startAll(pods);
            Shop shop =
                    Shop.at(
                            network.port("gateway-pod", 8080),
                            chart.environment("gateway", secret));

            shop.assertItSells();
            shop.assertItStoresReports(network.port("jt808-gateway-pod", 7611));
            shop.assertRulesCanBeChanged();
            pods.forEach(pod -> servers.assertCommandPortAnswers(pod.name()));
        } finally {
            pods.parallelStream().forEach(Daemon::stop);
        }
    }

    /** Whether all three pass. */
    private static BooleanSupplier probes(JsonNode container, String pod, Network network) {
        var ports = new HashMap<String, Integer>();
        for (JsonNode port : container.required("ports")) {
            ports.put(
                    port.get("name").asString(),
                    network.port(pod, port.get("containerPort").asInt()));
        }
        List<JsonNode> probes = container.findValues("httpGet");
        assertThat(probes).hasSize(3);
        return () ->
                probes.stream()
                        .allMatch(probe ->
                                Loopback.answersOk(
                                        ports.get(probe.get("port").asString()),
                                        probe.get("path").asString()));
    }

    private static Map<String, String> secretFor(ComposeFile compose) {
        Map<String, String> orders = compose.environment("order-service");
        String mysql = "SPRING_DATASOURCE_PASSWORD";
        return Map.of(
                "auth-key", orders.get("CARTWHEEL_AUTH_KEY"),
                "payment-secret", orders.get("CARTWHEEL_PAYMENT_SECRET"),
                "orders-password", orders.get(mysql),
                "inventory-password", compose.environment("inventory-service").get(mysql),
                "fleet-password", compose.environment("jt808-gateway").get(mysql),
                "redis-password", orders.get("SPRING_DATA_REDIS_PASSWORD"),
                "nacos-password", orders.get("SPRING_CLOUD_NACOS_PASSWORD"),
                "kafka-jaas-config", orders.get("SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG"));
    }
}
