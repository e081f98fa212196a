package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.SimulatedFleet;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.backup.Restore;
import dev.cartwheel.launcher.jt808.Provisioning;
import dev.cartwheel.launcher.stack.Home;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Site.Lifetime;
import dev.cartwheel.system.Cli;
import dev.cartwheel.system.SharedStack;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One backup of a busy shop, restored into a new home and then over the shop itself. */
@Tag("slow")
class RestoreTest extends BackupSupport {
    private static final int ON_SALE = 10;

    /** More line ids than the instances take at a start. */
    private static final long RESERVE = 100_000_000;

    private final String saleSku = stocked(2 * ON_SALE);
    private final String closing = SharedStack.unique("closing");
    private final String opening = SharedStack.unique("opening");
    private final Map<String, Integer> acknowledged = new HashMap<>();
    private final Set<String> issuedSince = new HashSet<>();
    private final LocalDateTime began = LocalDateTime.now(ZoneOffset.UTC);
    private String shipped;
    private String pending;
    private String lost;
    private long floorSince;

    @Test
    void theRestoredShopFinishesWhatWasInFlightKnowsNothingLaterAndRepeatsNoId() throws Exception {
        Path file = backUpABusyShop();
        stack.running().forEach(Daemon::kill);

        // On the same ports, and with the restored secrets, this test's clients reach it unchanged.
        var elsewhere = new Stack(Home.at(temp.resolve("new home")), stack.plan(), Lifetime.TIED);
        try {
            toldPaid.clear();
            new Restore(elsewhere, false, Instant.EPOCH, System.out::println).from(file);
            elsewhere.up(_ -> {});
            assertBackAtTheBackup(elsewhere);
        } finally {
            elsewhere.purge(_ -> {});
        }

        var cli = new Cli(stack);
        assertThat(cli.run("restore", file.toString()).failure()).contains("--replace");
        assertThatThrownBy(
                        () -> new Restore(stack, true, Instant.EPOCH, this::interrupt).from(file))
                .hasMessage("interrupted");
        assertThat(cli.run("up").failure()).contains("has not finished");
        toldPaid.clear();
        String out = cli.run("restore", file.toString()).success();
        assertThat(out).contains("Audit passed", "replaced-by-restore");
        assertBackAtTheBackup(stack);

        Path kept =
                Path.of(out.lines().findFirst().orElseThrow().replaceFirst(".* is now in ", ""));
        var replaced = new Stack(Home.at(kept), stack.plan().withFreePorts(), Lifetime.TIED);
        try {
            replaced.mysql().start();
            assertThat(column(replaced, lines("order_id"))).contains(lost);
        } finally {
            replaced.purge(_ -> {});
        }
        operator.post("/sales/" + opening + "/ending", "").successful();
    }

    /** MySQL is loaded by then, and Nacos is not. */
    private void interrupt(String progress) {
        if (progress.startsWith("Gave Kafka")) throw new IllegalStateException("interrupted");
    }

    private Path backUpABusyShop() throws Exception {
        operator.putSku(sku, TEXT, PRICE);
        operator.putSale(closing, saleSku, 99, ON_SALE, Instant.now(), Duration.ofHours(1));
        win(closing);
        var door = Map.of("name", "A", "address", "B", "latitude", 10, "longitude", 10);
        shipped = place(customer.waiting(30), orderBody("shipTo", door)).as(Api.Order.class).id();
        Plan vans =
                Plan.forGateway(
                                new InetSocketAddress(
                                        Loopback.ADDRESS, stack.plan().ports().terminals()))
                        .firstNumber(15_900_000_000L)
                        .terminals(3)
                        .reportEvery(Duration.ofMillis(100))
                        .recording();
        Provisioning.ensure(operator, vans.numbers(), null);
        Path file;
        try (var shoppers = new Shoppers(this);
                SimulatedFleet fleet = vans.start()) {
            shoppers.awaitMore(50);
            await().until(() -> fleet.totals().online() == 3);
            try (var _ =
                    holding(
                            "cartwheel_inventory.stock",
                            "cartwheel_fleet.geofence_revision",
                            "cartwheel_orders.webhook_delivery")) {
                long reports = fleet.totals().acknowledged();
                pending = customer.placeOrder(new Line(sku, 1)).as(Api.Order.class).id();
                pay(shipped, "p", PRICE).successful();
                backEnd.post(
                                "/orders/" + shipped + "/shipment",
                                Map.of("terminal", vans.numbers().getFirst()))
                        .successful();
                operator.post("/sales/" + closing + "/ending", "").successful();
                operator.putSale(opening, saleSku, 99, ON_SALE, Instant.now(), Duration.ofHours(1));
                await().until(() -> fleet.totals().acknowledged() > reports + 30);
                awaitSent();
                fleet.terminals()
                        .forEach(van -> acknowledged.put(van.number(), van.acknowledged().size()));
                file = backUp();
                assertThat(toldPaid).doesNotContain(shipped);
                assertThat(operator.get("/geofences/order-" + shipped).status()).isEqualTo(404);
                assertThat(operator.order(pending).status()).isEqualTo("PENDING");
                assertThat(acknowledged)
                        .allSatisfy((van, n) -> assertThat(stored(van)).isLessThan(n));
            }
            lost = reserved(1);
            customer.post("/orders/" + pending + "/cancellation", "").successful();
            win(opening);
            operator.putSku(sku, "Renamed", PRICE);
            block("someone-else");
            shoppers.awaitMore(50);
        }
        issuedSince.addAll(ids());
        floorSince = number(FLOOR);
        return file;
    }

    private void assertBackAtTheBackup(Stack restoredStack) throws Exception {
        assertThat(operator.get("/orders/" + lost).status()).isEqualTo(404);
        assertThat(operator.get("/skus/" + sku).json().path("name").asString()).isEqualTo(TEXT);
        assertThat(operator.get(RULES).body()).contains("坏人").doesNotContain("someone-else");

        awaitStatus(pending, "RESERVED");
        await().until(() -> toldPaid.contains(shipped));
        await().until(() -> operator.get("/geofences/order-" + shipped).isSuccess());
        acknowledged.forEach((van, reports) -> await().until(() -> stored(van) >= reports));
        var closedAndOpened = new Api.Stock(saleSku, ON_SALE - 1, ON_SALE, 1, 0);
        await().until(() -> operator.stock(saleSku), closedAndOpened::equals);

        Set<String> restored = ids();
        win(opening);
        concurrently(20, _ -> reserved(1));
        Set<String> fresh = ids();
        fresh.removeAll(restored);
        assertThat(fresh).hasSize(40).doesNotContainAnyElementsOf(issuedSince);
        issuedSince.addAll(fresh);
        // Had the floor gone back, the numbers would repeat sooner or later, if not in these few.
        assertThat(number(FLOOR) - RESERVE).isGreaterThan(floorSince);
        floorSince = number(FLOOR);
        assertAuditPasses(restoredStack);
        for (String schema : Service.schemas()) {
            assertThat(
                            number(
                                    "SELECT COUNT(*) FROM %s.dead_letter WHERE parked_at > '%s'"
                                            .formatted(schema, began)))
                    .isZero();
        }
    }

    private Set<String> ids() throws SQLException {
        return column(stack, lines("order_id") + " UNION " + lines("id"));
    }

    private long stored(String van) {
        return number(
                "SELECT COUNT(*) FROM cartwheel_fleet.track_point WHERE terminal = '" + van + "'");
    }

    private void win(String sale) {
        Api buyer = someone().waiting(30).withKey("k");
        Reply ticket =
                await().until(
                                () -> buyer.post("/sales/" + sale + "/tickets", "{}"),
                                Reply::isSuccess);
        var body =
                Map.of(
                        "ticket",
                        ticket.json().path("ticket").asString(),
                        "quantity",
                        1,
                        "shipTo",
                        Api.SHIP_TO);
        await().until(() -> buyer.post("/sales/" + sale + "/orders", body), Reply::isSuccess);
    }
}
