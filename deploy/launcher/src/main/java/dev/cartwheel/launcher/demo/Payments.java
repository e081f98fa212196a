package dev.cartwheel.launcher.demo;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Order;
import java.util.List;

/** Reserved orders are paid, cancelled, left to expire, or paid too late. */
public final class Payments {
    private static final String SKU = "demo-tray";
    private static final int ORDERS = 200;
    private static final int SHORT_WINDOW_SECONDS = 1;
    private static final int LONG_WINDOW_SECONDS = 300;

    private final Shop shop;

    public Payments(Shop shop) {
        this.shop = shop;
    }

    public void play() {
        System.out.printf(
                "%n%d customers order a tray; some pay, some cancel, some let the time run out%n",
                ORDERS);
        shop.fillShelf(SKU, "Bamboo tray 竹茶盘", 12800, ORDERS);
        Crowd.run(ORDERS, this::orderAndDecide);
        shop.printStock(List.of(SKU));
    }

    private String orderAndDecide(int number) {
        Api customer = shop.customer(number);
        int habit = number % 10;
        Order order =
                shop.order(
                        customer,
                        List.of(new Line(SKU, 1)),
                        habit < 7 ? LONG_WINDOW_SECONDS : SHORT_WINDOW_SECONDS);
        String path = "/orders/" + order.id();
        if (habit < 5) {
            shop.pay(order);
        } else if (habit < 7) {
            Crowd.persistently(() -> customer.post(path + "/cancellation", "")).successful();
        }
        String status =
                Crowd.until(
                                () -> customer.get(path),
                                reply -> !reply.as(Order.class).status().equals("RESERVED"))
                        .as(Order.class)
                        .status();
        return habit < 9
                ? status
                : status + " and then paid (" + shop.pay(order).replace('_', ' ') + ")";
    }
}
