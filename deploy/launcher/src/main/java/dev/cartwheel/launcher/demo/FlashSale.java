package dev.cartwheel.launcher.demo;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Order;
import dev.cartwheel.launcher.api.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A crowd wants a few units at once; the winners pay. */
public final class FlashSale {
    private static final String SKU = "demo-phone";
    private static final int UNITS = 100;
    private static final int BUYERS = 3000;
    private static final Duration LENGTH = Duration.ofMinutes(10);

    private final Shop shop;
    private final String path;
    private final Queue<Win> wins = new ConcurrentLinkedQueue<>();

    public record Win(String orderId, int customer) {}

    public FlashSale(Shop shop) {
        this.shop = shop;
        this.path = "/sales/" + shop.name;
    }

    public List<Win> play() {
        System.out.printf("%nFlash sale %s: %,d buyers want %d phones%n", shop.name, BUYERS, UNITS);
        shop.fillShelf(SKU, "Folding phone 折叠屏手机", 899900, UNITS);
        shop.operator.putSale(shop.name, SKU, 9900, UNITS, Instant.now(), LENGTH);
        Crowd.until(
                () -> shop.operator.get(path),
                page -> page.json().path("status").asString().equals("OPEN"));
        Crowd.run(BUYERS, this::tryToBuy);
        shop.printStock(List.of(SKU));
        return List.copyOf(wins);
    }

    private String tryToBuy(int number) {
        Api buyer = shop.customer(number);
        Reply reply = Crowd.persistently(() -> buyer.post(path + "/tickets", Map.of()));
        if (reply.isSuccess()) {
            var purchase =
                    Map.of(
                            "ticket",
                            reply.json().required("ticket"),
                            "quantity",
                            1,
                            "shipTo",
                            Rounds.addressOf(number));
            reply = Crowd.persistently(() -> buyer.post(path + "/orders", purchase));
        }
        if (reply.status() == 409) return "refused (" + reply.code() + ")";
        Order order = reply.as(Order.class);
        shop.pay(order);
        wins.add(new Win(order.id(), number));
        return "won and paid";
    }
}
