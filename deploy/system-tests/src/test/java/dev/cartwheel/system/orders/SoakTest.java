package dev.cartwheel.system.orders;

import static dev.cartwheel.system.orders.Shoppers.persistently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.SimulatedFleet;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.jt808.Provisioning;
import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.system.Jvm;
import dev.cartwheel.system.SharedStack;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Twenty minutes of orders, sales and terminals, in which nothing may pile up. */
@Tag("slow")
class SoakTest extends ShopTest {
    private static final int ROUNDS = 20;
    private static final Duration ROUND = Duration.ofMinutes(1);

    /** Caches fill and pools grow in these first rounds. */
    private static final int SETTLING = 5;

    private static final int CLIENTS = 10;
    private static final Duration BETWEEN_ORDERS = Duration.ofMillis(500);
    private static final long MB = 1 << 20;
    private static final List<String> BOOKKEEPING =
            List.of(
                    "outbox",
                    "dead_letter",
                    "quota WHERE name LIKE 'unpaid%'",
                    "lease",
                    "id_worker",
                    "id_counter",
                    "server_instance",
                    "message_piece",
                    "track_head",
                    "terminal_watch",
                    "terminal_refusal");

    private final List<Api> regulars = Stream.generate(this::someone).limit(300).toList();
    private final AtomicInteger orders = new AtomicInteger();

    /**
     * @param noise how far it may wander without growing
     */
    private record Gauge(String name, long noise) {}

    @Test
    void heapDirectMemoryThreadsAndBookkeepingDoNotGrow() throws IOException {
        Plan vans =
                Plan.forGateway(
                                new InetSocketAddress(
                                        Loopback.ADDRESS, stack.plan().ports().terminals()))
                        .firstNumber(160_000_000_000L)
                        .terminals(100)
                        .reportEvery(Duration.ofSeconds(2));
        Provisioning.ensure(operator, vans.numbers(), null);
        Map<Gauge, List<Long>> series = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            // Each round has new connections and a new sale, so that their ends are exercised too.
            try (SimulatedFleet fleet = vans.start()) {
                shop(ROUND);
                assertThat(fleet.totals().acknowledged()).isPositive();
            }
            sample().forEach((gauge, value) ->
                    series.computeIfAbsent(gauge, _ -> new ArrayList<>()).add(value));
            System.out.printf("round %d, %d orders: %s%n", round + 1, orders.get(), series);
        }

        SoftAssertions.assertSoftly(softly ->
                series.forEach((gauge, values) -> {
                    long early = Collections.min(values.subList(SETTLING, SETTLING + 3));
                    long late = Collections.min(values.subList(ROUNDS - 3, ROUNDS));
                    softly.assertThat(late - early)
                            .as("growth of %s: %s", gauge.name(), values)
                            .isLessThanOrEqualTo(gauge.noise());
                }));
    }

    private void shop(Duration length) {
        String sale = SharedStack.unique("sale");
        operator.putSale(sale, sku, PRICE, 50, Instant.now(), Duration.ofHours(1));
        long start = System.nanoTime();
        concurrently(
                CLIENTS,
                _ -> {
                    for (long due = start;
                            System.nanoTime() - start < length.toNanos();
                            due += BETWEEN_ORDERS.toNanos()) {
                        LockSupport.parkNanos(due - System.nanoTime());
                        order(orders.getAndIncrement(), "/sales/" + sale);
                    }
                    return null;
                });
        persistently(() -> operator.post("/sales/" + sale + "/ending", "")).successful();
    }

    /** Every order is paid, cancelled or left to expire. */
    private void order(int number, String sale) {
        Api buyer =
                (number % 30 == 1 ? someone() : regulars.get(number % regulars.size()))
                        .withKey("order-" + number)
                        .waiting(30);
        Api.Order order =
                (number % 7 == 0 ? tryToWin(buyer, sale) : Optional.<Reply>empty())
                        .orElseGet(() ->
                                persistently(() ->
                                        buyer.post("/orders", orderBody("payWithinSeconds", 5))))
                        .as(Api.Order.class);
        switch (order.id().hashCode() & 3) {
            case 0 ->
                    persistently(() -> buyer.post("/orders/" + order.id() + "/cancellation", ""))
                            .successful();
            case 1 -> persistently(() -> buyer.get("/skus/" + sku)).successful();
            default -> persistently(() -> pay(order.id(), "p", PRICE)).successful();
        }
    }

    private static Optional<Reply> tryToWin(Api buyer, String sale) {
        return Optional.of(persistently(() -> buyer.post(sale + "/tickets", "{}")))
                .filter(Reply::isSuccess)
                .map(ticket ->
                        Map.of(
                                "ticket",
                                ticket.json().get("ticket"),
                                "quantity",
                                1,
                                "shipTo",
                                Api.SHIP_TO))
                .map(purchase -> persistently(() -> buyer.post(sale + "/orders", purchase)))
                .filter(Reply::isSuccess);
    }

    private Map<Gauge, Long> sample() throws IOException {
        Map<Gauge, Long> sample = new LinkedHashMap<>();
        for (Service service : Service.values()) {
            for (Instance instance : stack.instances(service)) {
                var jvm = new Jvm(instance);
                sample.put(new Gauge(instance + " heap", 3 * MB), jvm.liveHeapBytes());
                sample.put(new Gauge(instance + " direct", 5 * MB), jvm.directBytes());
                sample.put(new Gauge(instance + " threads", 5), jvm.threads());
            }
        }
        long rows = 0;
        for (String schema :
                List.of("cartwheel_orders", "cartwheel_inventory", "cartwheel_fleet")) {
            for (String table : BOOKKEEPING) {
                String exists =
                        "SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = '%s' AND table_name = '%s'";
                if (number(exists.formatted(schema, table.replaceFirst(" .*", ""))) > 0)
                    rows += number("SELECT COUNT(*) FROM " + schema + "." + table);
            }
        }
        sample.put(new Gauge("rows of bookkeeping", 100), rows);
        return sample;
    }
}
