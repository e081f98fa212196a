package dev.cartwheel.system.traffic;

import static dev.cartwheel.launcher.stack.Service.GATEWAY;
import static dev.cartwheel.launcher.stack.Service.ORDER_SERVICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Service;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class DashboardTest extends TrafficTest {
    private final Dashboard dashboard = new Dashboard(stack);

    @AfterEach
    void leave() {
        dashboard.close();
    }

    @Test
    void aRuleEditedThereOutlivesARestartOfTheGateway() {
        String rules = rules("gateway", "gw-flow");
        Instance gateway = stack.instance(GATEWAY, 1);
        JsonNode rule =
                dashboard
                        .get("/gateway/flow/list.json" + dashboard.machine(gateway))
                        .valueStream()
                        .filter(each -> each.path("resource").asString().equals("refunds"))
                        .findFirst()
                        .orElseThrow();
        assertThat(operator.get("/refunds").status()).isEqualTo(200);

        dashboard.send(
                "POST", "/gateway/flow/save.json", ((ObjectNode) rule).put("count", 0).toString());
        // The dashboard stops waiting for an edit after a few seconds, and reports success.
        await().atMost(PATIENCE).untilAsserted(() -> assertBlocked(operator.get("/refunds")));
        await().atMost(PATIENCE)
                .until(() -> operator.get(rules + "/history").json().at("/items/0/at").isString());
        gateway.kill();
        stack.up(_ -> {});
        assertBlocked(operator.get("/refunds"));
        JsonNode latest = operator.get(rules + "/history").json().at("/items/0");
        assertThat(latest.get("by").asString()).isEqualTo("dashboard");
        assertThat(latest.findValuesAsString("resource")).containsExactly("refunds");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    flow         | /v1/flow/rules         | /v1/flow/rule         | 'resource':'edited','limitApp':'default','grade':1,'count':7,'strategy':0,'controlBehavior':0,'clusterMode':true,'clusterConfig':{'thresholdType':1}
                    degrade      | /degrade/rules.json    | /degrade/rule         | 'resource':'edited','limitApp':'default','grade':1,'count':0.5,'timeWindow':5,'minRequestAmount':5,'statIntervalMs':1000
                    param-flow   | /paramFlow/rules       | /paramFlow/rule       | 'rule':{'resource':'edited','paramIdx':0,'grade':1,'count':7,'durationInSec':1,'clusterConfig':{'thresholdType':0}}
                    authority    | /authority/rules       | /authority/rule       | 'rule':{'resource':'edited','limitApp':'eve','strategy':1}
                    gw-api-group | /gateway/api/list.json | /gateway/api/new.json | 'apiName':'edited','predicateItems':[{'pattern':'/a/**','matchStrategy':1}]
                    """)
    void anEditOnOneInstancesPageReachesAll(String type, String list, String save, String fields) {
        Service service = type.startsWith("gw") ? GATEWAY : ORDER_SERVICE;
        String rules = rules(service.id(), type);
        int count = stack.instances(service).size();
        instances(rules, count);

        dashboard.add(stack.instance(service, 1), list, save, fields);

        await().atMost(PATIENCE)
                .untilAsserted(() -> {
                    assertThat(instances(rules, count))
                            .allMatch(instance ->
                                    instance.get("rules").toString().contains("edited"));
                    assertThat(operator.get(rules + "/history").json().at("/items/0/rules"))
                            .hasSize(1);
                });
    }

    @Test
    void aSystemRuleCanBeAddedThere() {
        String rules = rules("order-service", "system");
        String machine = dashboard.machine(stack.instance(ORDER_SERVICE, 2));
        dashboard.get("/system/rules.json" + machine);

        dashboard.get("/system/new.json" + machine + "&qps=77777");

        await().atMost(PATIENCE)
                .untilAsserted(() ->
                        assertThat(operator.get(rules).body())
                                .contains("\"qps\":77777", "\"maxThread\":8000"));
    }

    @Test
    void itShowsEveryServiceWithLiveMetrics() {
        Map<String, String> resources =
                Map.of(
                        "gateway",
                        "stock",
                        "order-service",
                        "lists",
                        "inventory-service",
                        "lists",
                        "jt808-gateway",
                        "lists");
        for (Instance instance :
                Stream.of(Service.values()).map(stack::instances).flatMap(List::stream).toList()) {
            String machine = dashboard.machine(instance);
            for (String view : List.of("root", "cluster")) {
                callEveryService();
                assertThat(
                                dashboard
                                        .get(
                                                "/resource/machineResource.json"
                                                        + machine
                                                        + "&type="
                                                        + view)
                                        .findValuesAsString("resource"))
                        .contains(resources.get(instance.service().id()));
            }
        }
        // The dashboard asks for each second once, so a failed call loses it for good.
        await().atMost(PATIENCE)
                .until(() -> {
                    callEveryService();
                    return resources.entrySet().stream()
                            .allMatch(each -> showsTraffic(each.getKey(), each.getValue()));
                });
    }

    private void callEveryService() {
        Stream.of("/orders", "/orders", "/stock", "/terminals")
                .forEach(path -> operator.get(path + "?limit=1"));
    }

    private boolean showsTraffic(String app, String resource) {
        return dashboard
                .get("/metric/queryByAppAndResource.json?app=" + app + "&identity=" + resource)
                .findValues("passQps")
                .stream()
                .anyMatch(passed -> passed.asLong() > 0);
    }

    @Test
    void theCommandPortCannotSwitchChecksOffAndServesNoBrowser() throws Exception {
        String port = "http://127.0.0.1:" + Dashboard.commandPort(stack.instance(GATEWAY, 1));
        var edit = HttpRequest.BodyPublishers.ofString("type=flow&data=%5B%5D");

        assertThat(status(HttpRequest.newBuilder(URI.create(port + "/setSwitch?value=false"))))
                .isEqualTo(400);
        assertThat(
                        status(
                                HttpRequest.newBuilder(
                                        URI.create(port + "/setRules?type=flow&data=%5B%5D"))))
                .isEqualTo(400);
        assertThat(
                        status(
                                HttpRequest.newBuilder(URI.create(port + "/setRules"))
                                        .header("Origin", "null")
                                        .POST(edit)))
                .isEqualTo(403);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rules", "tokens"})
    void whatInstancesAskEachOtherIsHiddenFromClients(String question) throws Exception {
        assertThat(
                        status(
                                HttpRequest.newBuilder(
                                                stack.gateway()
                                                        .resolve("/internal/traffic/" + question))
                                        .header("Content-Type", "application/json")
                                        .POST(
                                                HttpRequest.BodyPublishers.ofString(
                                                        "{\"type\":\"flow\"}"))))
                .isEqualTo(404);
    }

    private static int status(HttpRequest.Builder request) throws Exception {
        try (HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return client.send(request.build(), HttpResponse.BodyHandlers.discarding())
                    .statusCode();
        }
    }
}
