package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.system.Cli;
import dev.cartwheel.system.SharedStack;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.ObjectMapper;

/** A shop with a webhook and a traffic rule, whose consumers can be held up. */
abstract class BackupSupport extends ShopTest {
    static final String TEXT = "水壶 🫖 'it''s' \"x\" \\ \\n ; -- /* %s";
    static final String RULES = "/admin/gateway/traffic-rules/authority";
    static final String FLOOR = "SELECT id_floor FROM cartwheel_orders.id_counter";
    static final String WEBHOOK = "/webhooks/backup";

    /** The orders of which the webhook has been told that they were paid. */
    final Set<String> toldPaid = ConcurrentHashMap.newKeySet();

    @TempDir Path temp;
    private HttpServer receiver;

    @BeforeEach
    void subscribeAndBlockSomeone() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(Loopback.ADDRESS, 0), 128);
        receiver.createContext(
                "/",
                exchange -> {
                    toldPaid.add(
                            new ObjectMapper()
                                    .readTree(exchange.getRequestBody())
                                    .at("/data/orderId")
                                    .asString());
                    exchange.sendResponseHeaders(204, -1);
                    exchange.close();
                });
        receiver.start();
        String url = "http://127.0.0.1:" + receiver.getAddress().getPort() + "/";
        operator.put(WEBHOOK, Map.of("url", url, "types", List.of("payment.completed")))
                .successful();
        block("坏人");
    }

    @AfterEach
    void takeThemBack() {
        SharedStack.get();
        operator.delete(WEBHOOK);
        receiver.stop(0);
        operator.put(RULES, "[]").successful();
    }

    void block(String customer) {
        operator.put(RULES, List.of(Map.of("resource", "all", "strategy", 1, "limitApp", customer)))
                .successful();
    }

    Path backUp() {
        Path file = temp.resolve("shop 1.zip");
        Cli.Result result = new Cli(stack).run("backup", file.toString());
        assertThat(result.success().strip()).isEqualTo(file.toString());
        System.out.print(result.err());
        return file;
    }

    /** Until the connection is closed, no row of these tables can be changed or added. */
    Connection holding(String... tables) throws SQLException {
        Connection connection = stack.mysql().admin().connect();
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        connection.setAutoCommit(false);
        try (Statement sql = connection.createStatement()) {
            for (String table : tables) sql.execute("SELECT * FROM " + table + " FOR UPDATE");
        }
        return connection;
    }

    void awaitSent() {
        long last = number("SELECT MAX(id) FROM cartwheel_orders.outbox");
        String older =
                "SELECT COUNT(*) FROM cartwheel_orders.outbox WHERE due_at_ms = 0 AND id <= "
                        + last;
        await().until(() -> number(older) == 0);
    }

    static Set<String> column(Stack stack, String query) throws SQLException {
        try (Connection connection = stack.mysql().admin().connect();
                Statement sql = connection.createStatement();
                ResultSet rows = sql.executeQuery(query)) {
            var values = new HashSet<String>();
            while (rows.next()) values.add(rows.getString(1));
            return values;
        }
    }

    /** A query for a column of the lines of this test's orders. */
    String lines(String column) {
        return "SELECT %s FROM cartwheel_orders.order_line WHERE sku = '%s'".formatted(column, sku);
    }
}
