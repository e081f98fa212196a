package dev.cartwheel.launcher.demo;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Order;
import dev.cartwheel.launcher.api.Api.Stock;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Stack;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The demo's shop: its shelves and its customers, through the public API. */
public final class Shop {
    private static final int WAIT_SECONDS = 20;

    /** New for each run, as a customer may hold only so many unpaid orders. */
    final String name = "demo-" + UUID.randomUUID().toString().substring(0, 8);

    final Api operator;

    private final Api anyone;
    private final InstallationKey key;

    public Shop(Stack stack) {
        this.operator = stack.operator();
        this.anyone = stack.api();
        this.key = stack.key();
    }

    /** Tops up, since an earlier run may have left some. */
    void fillShelf(String sku, String title, long priceFen, long units) {
        operator.putSku(sku, title, priceFen);
        Reply stock = operator.get("/stock/" + sku);
        long available = stock.status() == 404 ? 0 : stock.as(Stock.class).available();
        if (available < units) operator.adjustStock(sku, units - available);
    }

    /** A customer with one Idempotency-Key, who waits to hear whether an order is reserved. */
    Api customer(int number) {
        return anyone.as(key.sign(name + "-" + number, Role.CUSTOMER, Duration.ofHours(1)))
                .withKey(UUID.randomUUID().toString())
                .waiting(WAIT_SECONDS);
    }

    /** Repeating the request under its key is safe, and also the way to hear of a pending order. */
    Order order(Api customer, List<Line> lines, int payWithinSeconds) {
        var body =
                Map.of("items", lines, "shipTo", Api.SHIP_TO, "payWithinSeconds", payWithinSeconds);
        return Crowd.until(
                        () -> customer.post("/orders", body),
                        reply -> !reply.as(Order.class).status().equals("PENDING"))
                .as(Order.class);
    }

    /** Gives the payment's outcome. */
    String pay(Order order) {
        return Crowd.persistently(() -> operator.pay(order, "demo"))
                .successful()
                .json()
                .required("outcome")
                .asString();
    }

    void printStock(List<String> skus) {
        System.out.printf("  %-12s %10s %10s %10s%n", "SKU", "available", "reserved", "sold");
        for (String sku : skus) {
            Stock stock = operator.stock(sku);
            System.out.printf(
                    "  %-12s %,10d %,10d %,10d%n",
                    sku, stock.available(), stock.reserved(), stock.sold());
        }
    }
}
