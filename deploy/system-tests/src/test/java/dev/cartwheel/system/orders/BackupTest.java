package dev.cartwheel.system.orders;

import static dev.cartwheel.events.TopicNames.INVENTORY_EVENTS;
import static dev.cartwheel.events.TopicNames.ORDER_EVENTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.launcher.backup.Reader;
import dev.cartwheel.launcher.backup.Restore;
import dev.cartwheel.launcher.stack.Home;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Server;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Site.Lifetime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** What a backup puts into a new home's MySQL and Kafka. */
class BackupTest extends BackupSupport {
    @Test
    void aBackupUnderLoadHasEveryEventOnItsWayAndNoneFromAfterIt() throws Exception {
        operator.putSku(sku, TEXT, PRICE);
        byte[] everyByte = new byte[256];
        for (int i = 0; i < everyByte.length; i++) everyByte[i] = (byte) i;
        String hex = HexFormat.of().withUpperCase().formatHex(everyByte);
        String paid = reserved(1);
        Path file;
        execute(
                "INSERT INTO cartwheel_fleet.message_piece (terminal, message_id, total, piece, serial, received_at_ms, body) VALUES ('0', 0, 2, 1, 0, 0, x'%s')"
                        .formatted(hex));
        // inventory-service has nothing to learn from a payment: only the webhook awaits it.
        try (var _ = holding("cartwheel_orders.webhook_delivery");
                var shoppers = new Shoppers(this)) {
            pay(paid, "p", PRICE).successful();
            shoppers.awaitMore(20);
            awaitSent();
            file = backUp();
        } finally {
            execute("DELETE FROM cartwheel_fleet.message_piece WHERE terminal = '0'");
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        try (var zip = new ZipFile(file.toFile())) {
            assertThat(zip.getInputStream(zip.getEntry("cartwheel.json")))
                    .asString(UTF_8)
                    .contains("gateway-authority-rules.json", "坏人");
        }

        Plan plan =
                Plan.standard()
                        .withFreePorts()
                        .without(Server.NACOS)
                        .without(Server.SENTINEL_DASHBOARD);
        var copy = new Stack(Home.at(temp.resolve("home")), plan, Lifetime.TIED);
        try {
            Instant began = Instant.now();
            assertThat(new Restore(copy, false, Instant.EPOCH, _ -> {}).from(file)).isEmpty();

            assertThat(copy.home().allSecrets()).isEqualTo(stack.home().allSecrets());
            assertThat(column(copy, "SELECT name FROM cartwheel_orders.sku")).contains(TEXT);
            assertThat(column(copy, "SELECT HEX(body) FROM cartwheel_fleet.message_piece"))
                    .contains(hex);
            assertThat(keys(copy, ORDER_EVENTS, "payment.completed")).contains(paid);
            assertMySqlAndKafkaAgree(copy);
            assertIdsMovedOn(copy, began);
        } finally {
            copy.purge(_ -> {});
        }
        for (String service : List.of("order-service", "inventory-service", "jt808-gateway")) {
            assertThat(operator.get("/admin/" + service + "/backlog").json().path("consumers"))
                    .as("the consumers of %s, which a backup must know", service)
                    .isNotEmpty()
                    .map(it ->
                            new Reader(it.path("group").asString(), it.path("topic").asString(), 0))
                    .isSubsetOf(Reader.STANDING);
        }
    }

    private void assertMySqlAndKafkaAgree(Stack copy) throws SQLException {
        Set<String> orders = column(copy, lines("order_id"));
        Set<String> later = column(stack, lines("order_id"));
        later.removeAll(orders);
        Set<String> decided = column(copy, "SELECT order_id FROM cartwheel_inventory.reservation");
        Set<String> asked = keys(copy, ORDER_EVENTS, "order.*");
        Set<String> answered = keys(copy, INVENTORY_EVENTS, "inventory.*");

        assertThat(later).noneMatch(asked::contains).noneMatch(decided::contains);
        assertThat(answered)
                .filteredOn(id -> orders.contains(id) || later.contains(id))
                .isSubsetOf(decided);
        asked.addAll(column(copy, "SELECT record_key FROM cartwheel_orders.outbox"));
        assertThat(orders).isNotEmpty().allMatch(id -> asked.contains(id) || decided.contains(id));
    }

    private void assertIdsMovedOn(Stack copy, Instant began) throws SQLException {
        for (String schema : Service.schemas()) {
            assertThat(column(copy, "SELECT ceiling_ms FROM " + schema + ".id_worker"))
                    .isNotEmpty()
                    .allMatch(ceiling -> Long.parseLong(ceiling) > began.toEpochMilli());
        }
        assertThat(Long.parseLong(column(copy, FLOOR).iterator().next()))
                .isGreaterThan(number(FLOOR));
    }

    private static Set<String> keys(Stack stack, String topic, String type) {
        try (var broker = new Broker(stack, topic).fromTheBeginning()) {
            return broker.records().stream()
                    .filter(record -> Broker.header(record, "ce_type").matches(type))
                    .map(record -> new String(record.key(), UTF_8))
                    .collect(Collectors.toCollection(HashSet::new));
        }
    }
}
