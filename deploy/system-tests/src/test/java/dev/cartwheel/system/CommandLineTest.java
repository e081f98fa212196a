package dev.cartwheel.system;

import static dev.cartwheel.system.SharedStack.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Order;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Schema;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The commands that leave a running stack as it is. */
class CommandLineTest {
    private final Stack stack = SharedStack.get();
    private final Cli cli = new Cli(stack);

    @Test
    void statusHasAnEntryForEachInstance() throws IOException {
        JsonNode status = new ObjectMapper().readTree(cli.run("status", "--json").success());

        int offset = stack.plan().ports().offset();
        assertThat(status.get("gateway").asString())
                .isEqualTo("http://127.0.0.1:" + (8080 + offset));
        assertThat(status.get("terminalPort").intValue()).isEqualTo(7611 + offset);
        assertThat(status.findValuesAsString("name"))
                .contains("mysql", "redis", "kafka", "nacos", "sentinel-dashboard")
                .containsSequence("gateway", "order-service", "order-service", "inventory-service");
        for (JsonNode process : status.get("processes")) {
            assertThat(process.get("ready").booleanValue()).isTrue();
            assertThat(ProcessHandle.of(process.get("pid").longValue())).isPresent();
            assertThat(Loopback.isFree(process.get("port").intValue())).isFalse();
        }
    }

    @Test
    void upAgainRestartsNothingAndShowsNoPassword() {
        var pids = stack.running().stream().map(Daemon::pid).toList();

        String out = cli.run("up").success();

        assertThat(stack.running().stream().map(Daemon::pid)).isEqualTo(pids);
        assertThat(out).contains(stack.gateway().toString()).doesNotContain(secrets());
    }

    @Test
    void countedTokensAreNumberedCustomersAndNothingElseIsPrinted() {
        String sku = unique("kettle");
        String subject = unique("@顾客");
        stack.operator().putSku(sku, "Kettle", 100);

        String out =
                cli.run("token", "--role", "customer", "--subject", subject, "--count", "2")
                        .success();

        assertThat(out.lines())
                .map(token ->
                        stack.api()
                                .as(token)
                                .placeOrder(new Line(sku, 1))
                                .as(Order.class)
                                .customer())
                .containsExactly(subject + "1", subject + "2");
        assertThat(stack.api().as(out.lines().toList().getFirst()).get("/stock").status())
                .isEqualTo(403);
    }

    @Test
    void envGivesAnAdministratorsAccount() throws IOException, SQLException {
        var env = new Properties();
        env.load(new StringReader(cli.run("env").success()));

        assertThat(env)
                .containsEntry("KAFKA_BOOTSTRAP", stack.kafka().bootstrap())
                .containsEntry("REDIS_PORT", "" + stack.redis().port())
                .containsEntry("REDIS_PASSWORD", stack.redis().password());
        assertThat(env.getProperty("PAYMENT_SECRET")).startsWith("whsec_");
        var admin =
                new Schema(
                        "jdbc:mysql://127.0.0.1:"
                                + env.getProperty("MYSQL_PORT")
                                + "/cartwheel_inventory",
                        env.getProperty("MYSQL_USER"),
                        env.getProperty("MYSQL_PASSWORD"));
        try (Connection connection = admin.connect()) {
            assertThat(connection.createStatement().execute("SHOW TABLES IN cartwheel_orders"))
                    .isTrue();
        }
    }

    @Test
    void logsOfAServiceCoverItsInstancesOnly() {
        assertThat(cli.run("logs", "order-service", "-n", "1").success())
                .contains("order-service.log", "order-service-2.log")
                .doesNotContain("kafka.log");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void everySocketIsADocumentedPortOnLoopback() {
        Sockets.assertAsDocumented(stack);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void noSecretIsOnACommandLineOrInALog() throws IOException {
        for (Daemon process : stack.running()) {
            Path commandLine = Path.of("/proc/" + process.pid().orElseThrow(), "cmdline");
            assertThat(Files.readString(commandLine)).doesNotContain(secrets());
            assertThat(process.log()).content().doesNotContain(secrets());
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void noProcessRunsFromFilesThatARebuildOverwrites() throws IOException {
        for (Daemon process : stack.running()) {
            Path commandLine = Path.of("/proc/" + process.pid().orElseThrow(), "cmdline");
            assertThat(Files.readString(commandLine)).doesNotContain("/target/");
        }
    }

    @Test
    void theDemoAccountsForEveryOrderAndCanBeRunAgain() throws Exception {
        for (int run = 0; run < 2; run++) {
            String out = cli.run("demo", "--orders", "500").success();

            Matcher counts = Pattern.compile("(\\d+) rejected, (\\d+) reserved, in").matcher(out);
            assertThat(counts.find()).as(out).isTrue();
            int reserved = Integer.parseInt(counts.group(2));
            assertThat(reserved).isStrictlyBetween(0, 500);
            assertThat(Integer.parseInt(counts.group(1))).isEqualTo(500 - reserved);
            assertThat(out)
                    .contains(
                            "40 cancelled, 40 expired, 20 expired and then paid (refund due), 100 paid",
                            "2,900 refused (sold-out), 100 won and paid");
            assertThat(out).containsPattern("\\d+ arrived and delivered, \\d+ on the way, in");
            assertThat(out).contains("Audit passed", "./cartwheel down");
        }
        Callable<JsonNode> van = () -> stack.operator().get("/terminals/19900000001").json();
        JsonNode parkedAt = van.call().at("/position/latitude");
        await().atMost(Duration.ofMinutes(1))
                .until(van, it -> !it.at("/position/latitude").equals(parkedAt));
        cli.run("stop", "demo-vans").success();
        await().atMost(Duration.ofMinutes(1)).until(van, it -> !it.path("online").asBoolean());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    up --scale mysql=2                            | not a service
                    up --scale order-service=10                   | 0 to 9
                    up --listen somewhere                         | not an IP address
                    stop ../mysql                                 | No process is called
                    token --role king --subject x                 | --role
                    token --role customer --subject x --count 0   | --count
                    """)
    void aBadArgumentIsNamedWithoutAStackTrace(String commandLine, String message) {
        Cli.Result result = cli.run(commandLine.split(" "));

        assertThat(result.failure()).contains(message).doesNotContain("\tat ");
        assertThat(result.out()).isEmpty();
    }

    private String[] secrets() {
        return List.of(
                        stack.key().encoded(),
                        stack.mysql().admin().password(),
                        stack.schema(Service.ORDER_SERVICE).password(),
                        stack.redis().password(),
                        stack.nacos().password(),
                        stack.clientEnvironment().get("SENTINEL_PASSWORD"),
                        stack.clientEnvironment().get("PAYMENT_SECRET"))
                .toArray(String[]::new);
    }
}
