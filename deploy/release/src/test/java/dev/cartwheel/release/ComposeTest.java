package dev.cartwheel.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Command;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Tools;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/**
 * The services and nginx as plain processes, with the settings that the Compose file gives them.
 */
@Tag("slow")
class ComposeTest {
    private static final List<String> SERVICES =
            List.of("gateway", "order-service", "inventory-service", "jt808-gateway");
    private static final List<Container> RUNNING = new ArrayList<>();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static Servers servers;
    private static Shop behindNginx;

    private Container nginx;
    private URI origin;
    private Shop shop;

    @BeforeAll
    static void startServices() throws IOException, SQLException {
        servers = Servers.get();
        for (String name : SERVICES) {
            JsonNode service = servers.compose.service(name);
            RUNNING.add(
                    Container.ofImage(
                            name,
                            ComposeFile.texts(service.required("command")),
                            servers.compose.environment(name),
                            servers.network,
                            Container.check(service, name, servers.network)));
        }
        Container.startAll(RUNNING);
        behindNginx =
                Shop.at(
                        servers.network.port("gateway", 8080),
                        servers.compose.environment("gateway"));
    }

    @AfterAll
    static void stopServices() {
        RUNNING.parallelStream().forEach(Daemon::stop);
    }

    /** A new one for each test, as it remembers who has used up their allowance. */
    @BeforeEach
    void startNginx(@TempDir Path directory) throws IOException {
        Command program = Tools.fromConda("nginx", "nginx");
        Path types =
                Path.of(program.arguments().getFirst())
                        .resolve("../../etc/nginx/mime.types")
                        .normalize();
        int port = Loopback.freePort();
        String settings =
                servers.network
                        .translate(
                                "nginx",
                                Files.readString(ComposeFile.DIRECTORY.resolve("nginx/nginx.conf")))
                        .replace("listen 8080", "listen 127.0.0.1:" + port)
                        .replace("/tmp/", directory + "/")
                        .replace("mime.types", "\"" + types + "\"")
                        .replace(
                                "/usr/share/nginx/html",
                                "\"" + ComposeFile.DIRECTORY.resolve("nginx/www") + "\"");
        Path file = Files.writeString(directory.resolve("nginx.conf"), settings);
        nginx =
                new Container(
                        "nginx",
                        program.with(
                                "-e",
                                "stderr",
                                "-c",
                                file.toString(),
                                "-g",
                                "daemon off; master_process off; user root;"),
                        () -> Loopback.answersOk(port, "/"));
        nginx.start();
        origin = URI.create("http://127.0.0.1:" + port);
        shop = new Shop(behindNginx.operator().movedTo(origin));
    }

    @AfterEach
    void stopNginx() {
        nginx.kill();
    }

    @Test
    void theShopAndTheFleetWork() throws IOException {
        shop.assertItSells();
        shop.assertItStoresReports(servers.network.port("jt808-gateway", 7611));
        shop.assertRulesCanBeChanged();
        SERVICES.forEach(servers::assertCommandPortAnswers);
    }

    @Test
    void makingTheAdministratorCanBeRepeatedButOnlyWithThePassword() throws IOException {
        servers.makeAdministrator(servers.compose.environment("nacos-administrator")).success();
        servers.makeAdministrator(Map.of("PASSWORD", "another")).failure();
    }

    @Test
    void prometheusScrapesEachServiceAsAJobAndLoadsTheAlerts(@TempDir Path directory)
            throws Exception {
        String settings = Files.readString(ComposeFile.DIRECTORY.resolve("prometheus.yml"));
        Path file =
                Files.writeString(
                        directory.resolve("prometheus.yml"),
                        servers.network.translate("prometheus", settings));
        Files.copy(
                Checkout.root().resolve("deploy/monitoring/alerts.yml"),
                directory.resolve("alerts.yml"));
        int port = Loopback.freePort();
        String api = "http://127.0.0.1:" + port + "/api/v1";
        Command program =
                Tools.fromConda("prometheus", "prometheus")
                        .with("--config.file=" + file, "--web.listen-address=127.0.0.1:" + port);
        var prometheus =
                new Container("prometheus", program, () -> Loopback.answersOk(port, "/-/ready"));
        prometheus.start();
        try {
            assertThat(get(api + "/rules").body()).contains("alerting");
            await().atMost(Duration.ofMinutes(2))
                    .untilAsserted(() ->
                            assertThat(
                                            json(get(api + "/query?query=process_uptime_seconds"))
                                                    .findValuesAsString("job"))
                                    .containsExactlyInAnyOrderElementsOf(SERVICES));
        } finally {
            prometheus.kill();
        }
    }

    @Test
    void nginxServesFilesAndPassesOnlyPublicPathsOn() throws Exception {
        HttpResponse<String> page = get("/");

        assertThat(page.body())
                .isEqualTo(Files.readString(ComposeFile.DIRECTORY.resolve("nginx/www/index.html")));
        assertThat(page.headers().firstValue("Content-Type")).hasValue("text/html");
        assertThat(get("/console/").headers().firstValue("Content-Security-Policy")).isPresent();
        assertThat(get("/docs").statusCode()).isEqualTo(200);
        assertThat(get("/internal/traffic/counts").body()).contains("404", "nginx");
    }

    @Test
    void nginxCachesASalePageForAMomentAndNothingElse() {
        String sale = shop.openSale();
        Api visitor = Api.at(origin);

        awaitCache(visitor, sale, "HIT");
        awaitCache(visitor, sale, "EXPIRED");
        for (int time = 0; time < 2; time++) {
            assertThat(visitor.get("/sales/unknown").header("X-Cache")).hasValue("MISS");
        }
        shop.operator().get(sale + "/report").successful();
        assertThat(visitor.get(sale + "/report").status()).isEqualTo(401);
    }

    @Test
    void nginxRefusesAFloodAsTheGatewayWould() throws Exception {
        int served = 0;
        HttpResponse<String> reply = get("/");
        while (reply.statusCode() == 200 && ++served < 5000) reply = get("/");

        assertThat(served).isBetween(195, 4999);
        assertThat(reply.statusCode()).isEqualTo(429);
        assertThat(reply.headers().firstValue("Retry-After")).hasValue("1");
        assertThat(reply.headers().firstValue("Content-Type")).hasValue("application/problem+json");
        assertThat(json(reply).path("code").asString()).isEqualTo("rate-limited");
    }

    @Test
    void nginxRefusesALargeBodyAsTheGatewayWould() {
        Reply reply = shop.operator().post("/skus/import", new byte[20 * 1024 * 1024 + 1]);

        assertThat(reply.status()).isEqualTo(413);
        assertThat(reply.code()).isEqualTo("body-too-large");
    }

    @Test
    @Timeout(120)
    void nginxHoldsNoEventBack() throws Exception {
        String key = servers.compose.environment("gateway").get("CARTWHEEL_AUTH_KEY");
        var request =
                HttpRequest.newBuilder(
                                origin.resolve("/api/v1/orders/" + shop.reservedOrder().id()))
                        .header(
                                "Authorization",
                                "Bearer "
                                        + InstallationKey.parse(key)
                                                .sign("me", Role.OPERATOR, Duration.ofHours(1)))
                        .header("Accept", "text/event-stream");

        try (Stream<String> lines = HTTP.send(request.build(), BodyHandlers.ofLines()).body()) {
            assertThat(lines.filter(line -> line.startsWith("data:")).findFirst().orElseThrow())
                    .contains("RESERVED");
        }
    }

    private static void awaitCache(Api visitor, String sale, String state) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() ->
                        assertThat(visitor.get(sale).successful().header("X-Cache"))
                                .hasValue(state));
    }

    private static JsonNode json(HttpResponse<String> reply) throws IOException {
        return new ObjectMapper().readTree(reply.body());
    }

    private HttpResponse<String> get(String address) throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(origin.resolve(address)).build(), BodyHandlers.ofString());
    }
}
