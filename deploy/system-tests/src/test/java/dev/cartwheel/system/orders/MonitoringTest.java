package dev.cartwheel.system.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.ObjectMapper;

class MonitoringTest extends ShopTest {
    private static final String ALERTS = "deploy/monitoring/alerts.yml";
    private static final String MANUAL = "docs/monitoring.md";

    /** All of PromQL that can look like a metric's name and is none. */
    private static final String NOT_METRICS =
            "\\b(?:by|on) \\([^)]*\\)|\\[[^]]*]|offset \\w+|\\b(?:and|or|unless|up)\\b";

    private static final Pattern SELECTOR =
            Pattern.compile("\\b([a-z]\\w*+)(?!\\s*\\()(?:\\{([^}]*)})?");
    private static final Pattern MATCHER = Pattern.compile("(\\w+)(=~|!~|!=|=)(\"[^\"]*\")");

    @Test
    void everyMetricAndLabelOfTheDashboardAlertsAndManualExists() throws IOException {
        reserved(1);
        List<String> queries = new ArrayList<>(found("(?m)^ +expr: (.*)", file(ALERTS)));
        assertThat(queries).hasSameSizeAs(found("alert: (\\w+)", file(ALERTS)));
        queries.addAll(
                new ObjectMapper()
                        .readTree(file("deploy/monitoring/grafana/cartwheel.json"))
                        .findValuesAsString("expr"));
        assertThat(queries).hasSizeGreaterThan(40);

        List<String> samples = scrape(Service.values());

        assertThat(queries.stream().flatMap(query -> missing(query, samples))).isEmpty();
        assertThat(found("`(cartwheel_[a-z_]+)`", file(MANUAL)))
                .isNotEmpty()
                .allSatisfy(name ->
                        assertThat(samples)
                                .anyMatch(line -> line.matches(name + "(_count)?[{ ].*")));
        assertThat(missing("sum by (a) (rate(cartwheel_none{job=\"a\"}[1m]))", samples))
                .containsExactly("cartwheel_none");
        assertThat(missing("cartwheel_orders_placed_total{kind=\"none\"} > 0", samples)).hasSize(1);
    }

    @Test
    void theManualSaysWhatToDoForEachAlert() throws IOException {
        assertThat(found("(?m)^\\| `([A-Z][a-z]\\w+)` \\|", file(MANUAL)))
                .containsExactlyInAnyOrderElementsOf(found("alert: (\\w+)", file(ALERTS)));
    }

    @Test
    void anOrderIsCountedOnceHoweverOftenItIsRepeated() {
        String placed = "cartwheel_orders_placed_total{kind=\"ordinary\"}";
        String answered =
                "cartwheel_requests_seconds_count{method=\"POST\",route=\"orders\",status=\"201\"}";
        String timed = "cartwheel_orders_reserve_seconds_count";
        double placedBefore = sum(placed, Service.ORDER_SERVICE);
        double timedBefore = sum(timed, Service.ORDER_SERVICE);
        double answeredBefore = sum(answered, Service.GATEWAY);

        for (int i = 0; i < 3; i++) {
            customer.withKey("same").waiting(30).placeOrder(new Line(sku, 1)).successful();
        }

        assertThat(sum(placed, Service.ORDER_SERVICE)).isEqualTo(placedBefore + 1);
        await().until(() -> sum(timed, Service.ORDER_SERVICE) > timedBefore);
        await().until(() -> sum(answered, Service.GATEWAY) >= answeredBefore + 3);
        await().untilAsserted(
                        () -> assertThat(dependencies()).allMatch(line -> line.endsWith(" 1.0")));
    }

    @Test
    void noClientAddsALabelValueOrReachesTheMetrics() {
        String marker = "MADEUP";
        Instance inventory = stack.instance(Service.INVENTORY_SERVICE, 1);
        for (Api caller : List.of(operator, operator.movedTo(inventory.url()))) {
            assertThat(caller.get("/" + marker).status()).isEqualTo(404);
            assertThat(caller.get("/stock/" + marker + "/ledger?limit=0").status()).isEqualTo(400);
            assertThat(caller.send(marker, "/stock", null).isSuccess()).isFalse();
        }

        for (Service service : List.of(Service.GATEWAY, Service.INVENTORY_SERVICE)) {
            await().until(() -> String.join("", scrape(service)).contains("method=\"OTHER\""));
            assertThat(String.join("\n", scrape(service)))
                    .doesNotContain(marker, "/actuator", "http_server_requests");
            assertThat(
                            Loopback.answersOk(
                                    stack.instance(service, 1).port(), "/actuator/prometheus"))
                    .isFalse();
        }
    }

    @Test
    @Tag("slow")
    void withoutRedisKafkaAndNacosAllStayReadyAndSayWhatIsDown() {
        reserved(1);
        stack.redis().kill();
        stack.kafka().kill();
        stack.nacos().kill();

        Shoppers.persistently(() -> customer.withKey("k").placeOrder(new Line(sku, 1)))
                .successful();

        await().untilAsserted(() ->
                assertThat(dependencies())
                        .allMatch(line -> line.endsWith(" 1.0") == line.contains("mysql")));
        await().until(() -> sum("cartwheel_orders_pending_age_seconds", Service.ORDER_SERVICE) > 0);
        await().until(() -> sum("cartwheel_outbox_backlog", Service.ORDER_SERVICE) > 0);
        for (Instance instance : instances(Service.values()).toList()) {
            assertThat(read(instance, "/actuator/health/liveness")).contains("UP");
            assertThat(read(instance, "/actuator/health/readiness")).contains("UP");
        }
    }

    /** What the query names and no sample has. */
    private static Stream<String> missing(String query, List<String> samples) {
        List<String> missing = new ArrayList<>();
        Matcher selector =
                SELECTOR.matcher(
                        query.replaceAll("\\bup\\{[^}]*}", "").replaceAll(NOT_METRICS, ""));
        while (selector.find()) {
            String name = selector.group(1);
            List<String> series =
                    samples.stream().filter(line -> line.split("[{ ]", 2)[0].equals(name)).toList();
            if (series.isEmpty()) {
                missing.add(name);
            }
            Matcher label = MATCHER.matcher(selector.group(2) == null ? "" : selector.group(2));
            while (label.find()) {
                String wanted =
                        label.group(1) + "=" + (label.group(2).equals("=") ? label.group(3) : "");
                boolean addedByPrometheus = label.group(1).matches("job|instance");
                if (!addedByPrometheus
                        && series.stream().noneMatch(line -> line.contains(wanted))) {
                    missing.add(name + " with " + wanted);
                }
            }
        }
        return missing.stream();
    }

    private List<String> dependencies() {
        List<String> lines =
                scrape(Service.values()).stream()
                        .filter(line -> line.startsWith("cartwheel_dependency_up"))
                        .toList();
        assertThat(String.join("", lines)).contains("mysql", "kafka", "redis", "nacos");
        return lines;
    }

    private double sum(String series, Service service) {
        return scrape(service).stream()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .sum();
    }

    private List<String> scrape(Service... services) {
        return instances(services)
                .flatMap(instance -> read(instance, "/actuator/prometheus").lines())
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    private Stream<Instance> instances(Service... services) {
        return Stream.of(services).flatMap(service -> stack.instances(service).stream());
    }

    private static String read(Instance instance, String path) {
        try (InputStream body = instance.managementUrl().resolve(path).toURL().openStream()) {
            return new String(body.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String file(String path) throws IOException {
        return Files.readString(Checkout.root().resolve(path));
    }

    private static List<String> found(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(hit -> hit.group(1)).toList();
    }
}
