package dev.cartwheel.system.cluster;

import static dev.cartwheel.system.SharedStack.unique;
import static dev.cartwheel.system.cluster.ClusterStack.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.SimulatedFleet;
import dev.cartwheel.jt808.simulator.SimulatedTerminal;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Order;
import dev.cartwheel.launcher.api.Api.Stock;
import dev.cartwheel.servers.Loopback;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Shoppers who order, pay, cancel and read over HTTPS, and vans that report over TLS to each
 * instance of jt808-gateway.
 */
final class Load implements AutoCloseable {
    private static final int SHOPPERS = 3;
    private static final int VANS_EACH = 4;
    private static final int STOCKED = 20_000;
    private static final Duration PAUSE = Duration.ofMillis(300);
    private static final List<String> FATES = List.of("RESERVED", "PAID", "CANCELLED");
    private static final AtomicLong NEXT_VAN = new AtomicLong(15_500_000_000L);

    final Balancer balancer;
    private final ClusterStack cluster;
    private final String sku = unique("kettle");
    private final Map<String, String> fateById = new ConcurrentHashMap<>();
    private final AtomicInteger orders = new AtomicInteger();
    private final List<SimulatedFleet> fleets;
    private final List<CompletableFuture<Void>> shoppers;
    private volatile boolean stopping;

    Load(ClusterStack cluster) {
        this.cluster = cluster;
        this.balancer = new Balancer(cluster);
        cluster.operatorAt(1).putSku(sku, "Kettle", 1999);
        cluster.operatorAt(1).adjustStock(sku, STOCKED);
        fleets = List.of(vansAt(1), vansAt(2));
        shoppers =
                Stream.generate(() ->
                                CompletableFuture.runAsync(this::shop, Thread::startVirtualThread))
                        .limit(SHOPPERS)
                        .toList();
    }

    /** Until more orders have gone through inventory-service, and every van has been answered. */
    void awaitProgress() {
        long sold = stock().sold();
        long[] acknowledged =
                fleets.stream().mapToLong(fleet -> fleet.totals().reports()).toArray();
        soon().untilAsserted(() -> {
            shoppers.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
            assertThat(stock().sold()).isGreaterThan(sold + SHOPPERS);
            for (int n = 0; n < fleets.size(); n++) {
                var totals = fleets.get(n).totals();
                assertThat(totals.online()).as("%s", totals).isEqualTo(VANS_EACH);
                assertThat(totals.acknowledged()).as("%s", totals).isGreaterThan(acknowledged[n]);
            }
        });
    }

    /** Stops. Each order and each report is then stored once, and nobody was answered 5xx. */
    void finishAndCheck() throws InterruptedException {
        stopping = true;
        fleets.forEach(SimulatedFleet::stopReporting);
        shoppers.forEach(CompletableFuture::join);
        assertThat(fateById).hasSize(orders.get());
        soon().untilAsserted(() -> assertThat(storedOrders()).isEqualTo(fateById));
        long reserved = Collections.frequency(fateById.values(), "RESERVED");
        long sold = Collections.frequency(fateById.values(), "PAID");
        soon().untilAsserted(() ->
                assertThat(stock())
                        .isEqualTo(new Stock(sku, STOCKED - reserved - sold, 0, reserved, sold)));
        for (SimulatedFleet fleet : fleets) {
            assertThat(fleet.awaitFinished(ClusterStack.PATIENCE))
                    .as("%s", fleet.totals())
                    .isTrue();
            assertThat(fleet.totals().acknowledged()).isEqualTo(fleet.totals().reports());
            fleet.terminals().forEach(this::awaitTrack);
        }
        System.out.printf(
                "%d requests, %d orders, %d reports; %d answered 5xx, %d connections lost%n",
                balancer.requests.get(),
                orders.get(),
                fleets.stream().mapToLong(fleet -> fleet.totals().reports()).sum(),
                balancer.serverErrors.size(),
                balancer.lostConnections.size());
        assertThat(balancer.serverErrors).isEmpty();
    }

    @Override
    public void close() {
        stopping = true;
        fleets.forEach(SimulatedFleet::close);
    }

    private void shop() {
        while (!stopping && orders.get() < STOCKED - SHOPPERS) {
            String fate = FATES.get(orders.getAndIncrement() % FATES.size());
            String customer = unique("shopper");
            balancer.as(customer, api -> api.get("/skus/" + sku)).successful();
            Order order =
                    balancer.as(customer, api -> api.placeOrder(new Line(sku, 1))).as(Order.class);
            fateById.put(order.id(), fate);
            switch (fate) {
                case "PAID" -> balancer.asOperator(api -> api.pay(order, "paid")).successful();
                case "CANCELLED" ->
                        balancer.as(
                                        customer,
                                        api ->
                                                api.post(
                                                        "/orders/" + order.id() + "/cancellation",
                                                        ""))
                                .successful();
                default ->
                        balancer.asOperator(api ->
                                        api.put(
                                                "/skus/" + sku,
                                                Map.of("name", customer, "price", order.total())))
                                .successful();
            }
            stock();
            balancer.asOperator(api -> api.get("/terminals?limit=1")).successful();
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private SimulatedFleet vansAt(int instance) {
        int port = cluster.stack.plan().ports().terminals(instance);
        Plan plan =
                Plan.forGateway(new InetSocketAddress(Loopback.ADDRESS, port))
                        .tls(cluster.certificate.trusted())
                        .terminals(VANS_EACH)
                        .firstNumber(NEXT_VAN.getAndAdd(VANS_EACH))
                        .reportEvery(Duration.ofMillis(400))
                        .timesFrom(Instant.now().minus(Duration.ofDays(1)))
                        .recording();
        for (String number : plan.numbers()) {
            cluster.operatorAt(1).put("/terminals/" + number, Map.of("plate", "A1")).successful();
        }
        return plan.start();
    }

    private Stock stock() {
        return balancer.asOperator(api -> api.get("/stock/" + sku)).as(Stock.class);
    }

    private void awaitTrack(SimulatedTerminal van) {
        List<String> times = van.acknowledged().stream().map(report -> "" + report.time()).toList();
        Api reader = cluster.operatorAt(1).with("Accept", "text/csv");
        soon().untilAsserted(() ->
                assertThat(
                                reader.get("/terminals/" + van.number() + "/positions")
                                        .body()
                                        .lines()
                                        .skip(1))
                        .map(row -> row.split(",", 2)[0])
                        .containsExactlyInAnyOrderElementsOf(times));
    }

    private Map<String, String> storedOrders() throws SQLException {
        String query =
                "SELECT o.id, o.status FROM cartwheel_orders.orders o JOIN cartwheel_orders.order_line l ON l.order_id = o.id WHERE l.sku = ?";
        try (Connection connection = cluster.stack.mysql().admin().connect();
                PreparedStatement sql = connection.prepareStatement(query)) {
            sql.setString(1, sku);
            Map<String, String> statusById = new HashMap<>();
            for (ResultSet rows = sql.executeQuery(); rows.next(); ) {
                statusById.put(rows.getString(1), rows.getString(2));
            }
            return statusById;
        }
    }
}
