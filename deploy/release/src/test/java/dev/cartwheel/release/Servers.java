package dev.cartwheel.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.cartwheel.servers.AtExit;
import dev.cartwheel.servers.Command;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.MySql;
import dev.cartwheel.servers.Nacos;
import dev.cartwheel.servers.Passwords;
import dev.cartwheel.servers.Redis;
import dev.cartwheel.servers.Wait;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The servers of the Compose file, shared by the tests of a JVM. They are the local stack's
 * programs, with the file's accounts, schemas, broker settings and health checks.
 */
final class Servers {
    private static Servers shared;

    final ComposeFile compose = ComposeFile.withNewSecrets();
    final Network network = new Network();

    /** The query of each heartbeat that was meant for the dashboard. */
    final Set<String> heartbeats = ConcurrentHashMap.newKeySet();

    static synchronized Servers get() throws IOException, SQLException {
        if (shared == null) shared = new Servers();
        return shared;
    }

    private Servers() throws IOException, SQLException {
        startMySql();
        String redisPassword = compose.environment("redis").get("REDISCLI_AUTH");
        new Redis(
                        Container.site("redis"),
                        network.port("redis", 6379),
                        redisPassword,
                        compose.content("redis"))
                .start();
        Container.startAll(List.of(broker("kafka-1"), broker("kafka-2"), broker("kafka-3")));
        startNacos();
        listenAsDashboard();
    }

    private void startMySql() throws IOException, SQLException {
        var mysql =
                new MySql(
                        Container.site("mysql"), network.port("mysql", 3306), Passwords.generate());
        mysql.start();
        try (Connection connection = mysql.admin().connect();
                Statement statement = connection.createStatement()) {
            for (String sql : compose.content("schemas").lines().toList()) statement.execute(sql);
        }
    }

    /**
     * Turns the variables into settings and formats the storage with the class that the image uses.
     */
    private Container broker(String name) throws IOException {
        Path directory = AtExit.temporaryDirectory(name);
        Map<String, String> environment = network.translate(name, compose.environment(name));
        environment.put("KAFKA_LOG_DIRS", directory.resolve("data").toString());
        Path program = Release.root().resolve("programs/deploy/servers/kafka");
        Command java =
                Command.java()
                        .with(
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                program + "/classes:" + program + "/lib/*")
                        .with(environment.get("KAFKA_HEAP_OPTS").split(" ", -1))
                        .in(environment);
        String none = directory.resolve("none").toString();
        Outcome.of(
                        java.with(
                                "kafka.docker.KafkaDockerWrapper",
                                "setup",
                                "-D",
                                none,
                                "-M",
                                none,
                                "-F",
                                directory.toString()))
                .success();
        return new Container(
                name,
                java.with("kafka.Kafka", directory + "/server.properties"),
                Container.check(compose.service(name), name, network));
    }

    private void startNacos() throws IOException {
        Map<String, String> environment = compose.environment("nacos");
        String settings =
                """
                nacos.core.auth.enabled=%s
                nacos.core.auth.plugin.nacos.token.secret.key=%s
                """
                        .formatted(
                                environment.get("NACOS_AUTH_ENABLE"),
                                environment.get("NACOS_AUTH_TOKEN"));
        // Only launched: waiting for it would also make the administrator.
        new Nacos(
                        Container.site("nacos"),
                        network.port("nacos", 8848),
                        network.port("nacos", 8080),
                        "",
                        settings)
                .launch();
        assertThat(
                        Wait.until(
                                Duration.ofMinutes(5),
                                Container.check(compose.service("nacos"), "nacos", network)))
                .isTrue();
        makeAdministrator(compose.environment("nacos-administrator")).success();
    }

    Outcome makeAdministrator(Map<String, String> environment) throws IOException {
        List<String> script =
                ComposeFile.texts(compose.service("nacos-administrator").required("entrypoint"))
                        .stream()
                        .map(argument -> network.translate("nacos-administrator", argument))
                        .toList();
        return Outcome.of(new Command(script, environment));
    }

    private void listenAsDashboard() throws IOException {
        var address =
                new InetSocketAddress(Loopback.ADDRESS, network.port("sentinel-dashboard", 8080));
        HttpServer dashboard = HttpServer.create(address, 0);
        dashboard.createContext(
                "/registry/machine",
                exchange -> {
                    try (exchange) {
                        heartbeats.add(exchange.getRequestURI().getQuery());
                        exchange.sendResponseHeaders(200, -1);
                    }
                });
        dashboard.start();
    }

    /** Waits until the dashboard has been told of a container's command port, and asks there. */
    void assertCommandPortAnswers(String container) {
        int port = network.port(container, 8719);
        await().atMost(Duration.ofMinutes(1))
                .until(() ->
                        heartbeats.stream()
                                .anyMatch(query -> query.endsWith("ip=127.0.0.1&port=" + port)));
        assertThat(Loopback.answersOk(port, "/jsonTree")).isTrue();
    }
}
