package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Reply;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Well-behaved clients under whom things break: each repeats a request, with its key, until it is
 * answered. Of every three orders one is left, one paid and one cancelled at once.
 */
final class Shoppers implements AutoCloseable {
    private static final int CLIENTS = 12;
    private static final int MAX_ORDERS = 20_000;
    private static final Duration PAUSE = Duration.ofMillis(150);
    private static final Duration LONG_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofMinutes(4);

    record Placed(int number, Api customer, String id) {}

    private final Queue<Placed> placed = new ConcurrentLinkedQueue<>();
    private final AtomicInteger next = new AtomicInteger();

    private final ShopTest shop;
    private final List<CompletableFuture<Void>> clients;
    private volatile boolean stopping;
    private volatile Duration betweenOrders = PAUSE;

    Shoppers(ShopTest shop) {
        this.shop = shop;
        this.clients =
                IntStream.range(0, CLIENTS)
                        .mapToObj(_ ->
                                CompletableFuture.runAsync(this::shop, Thread::startVirtualThread))
                        .toList();
    }

    void awaitMore(int orders) {
        int target = placed.size() + orders;
        await().failFast(() ->
                        clients.stream()
                                .filter(CompletableFuture::isDone)
                                .forEach(CompletableFuture::join))
                .until(() -> placed.size() >= target);
    }

    /** Starts what has been killed. Orders go on, but fewer, as the starts need the CPU. */
    void healStack() {
        betweenOrders = LONG_PAUSE;
        shop.stack.up(_ -> {});
        betweenOrders = PAUSE;
    }

    /** Fails if orders stop being accepted before this time is over. */
    void keepOrderingFor(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        while (System.nanoTime() - end < 0) awaitMore(CLIENTS);
    }

    /**
     * Stops, then checks that each order exists once, under its own id, and ended as its client was
     * told.
     */
    void finishAndCheck() {
        close();
        List<Placed> orders = List.copyOf(placed);
        Map<Integer, Long> byFate =
                orders.stream()
                        .collect(
                                Collectors.groupingBy(
                                        order -> order.number() % 3, Collectors.counting()));
        shop.awaitStock(byFate.get(0), byFate.get(1));
        ShopTest.assertAuditPasses(shop.stack);

        assertThat(orders).extracting(Placed::id).doesNotHaveDuplicates();
        assertThat(
                        shop.number(
                                "SELECT COUNT(*) FROM cartwheel_orders.order_line WHERE sku = '"
                                        + shop.sku
                                        + "'"))
                .isEqualTo(orders.size());
        for (Placed order : orders) {
            Api.Order repeated =
                    order.customer().placeOrder(new Line(shop.sku, 1)).as(Api.Order.class);
            assertThat(repeated.id()).isEqualTo(order.id());
            assertThat(repeated.status())
                    .isEqualTo(List.of("RESERVED", "PAID", "CANCELLED").get(order.number() % 3));
        }
    }

    @Override
    public void close() {
        stopping = true;
        clients.forEach(CompletableFuture::join);
    }

    private void shop() {
        for (int number; !stopping && (number = next.getAndIncrement()) < MAX_ORDERS; ) {
            Api customer = shop.someone().withKey("order");
            String id =
                    persistently(() -> customer.placeOrder(new Line(shop.sku, 1)))
                            .as(Api.Order.class)
                            .id();
            if (number % 3 == 1) {
                persistently(() -> shop.pay(id, "p", ShopTest.PRICE)).successful();
            } else if (number % 3 == 2) {
                persistently(() -> customer.post("/orders/" + id + "/cancellation", ""))
                        .successful();
            }
            placed.add(new Placed(number, customer, id));
            LockSupport.parkNanos(betweenOrders.toNanos());
        }
    }

    static Reply persistently(Supplier<Reply> request) {
        long deadline = System.nanoTime() + LONGEST.toNanos();
        while (System.nanoTime() - deadline < 0) {
            try {
                Reply reply = request.get();
                if (reply.header("Retry-After").isEmpty()) {
                    return reply;
                }
            } catch (UncheckedIOException _) {
                // The gateway is away; the request may or may not have arrived.
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        throw new AssertionError("Still unanswered after " + LONGEST);
    }
}
