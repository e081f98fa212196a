package dev.cartwheel.launcher.demo;

import dev.cartwheel.jt808.simulator.Route;
import dev.cartwheel.jt808.simulator.SimulatedTerminal;
import dev.cartwheel.launcher.api.Api;
import java.util.List;
import java.util.Map;

/** Paid orders go out on the vans, and their customers watch them come. */
final class Deliveries {
    private static final double SPEED_KMH = 70;

    private final Shop shop;
    private final List<SimulatedTerminal> vans;

    Deliveries(Shop shop, List<SimulatedTerminal> vans) {
        this.shop = shop;
        this.vans = vans;
    }

    void play(List<FlashSale.Win> wins) {
        System.out.printf(
                "Shipping the winners' %d phones; some live at a van's first stop%n", wins.size());
        Crowd.run(wins.size(), n -> ship(wins.get(n)));
        for (int van = 0; van < vans.size(); van++) {
            vans.get(van)
                    .follow(Route.through(SPEED_KMH, Rounds.garageOf(van), Rounds.stop(van, 0)));
        }
        Crowd.run(wins.size(), n -> watch(wins.get(n)));
    }

    private String ship(FlashSale.Win win) {
        var body = Map.of("terminal", vans.get(Rounds.vanOf(win.customer())).number());
        return Crowd.persistently(
                        () -> shop.operator.post("/orders/" + win.orderId() + "/shipment", body))
                .as(Api.Order.class)
                .status();
    }

    private String watch(FlashSale.Win win) {
        Api customer = shop.customer(win.customer());
        String path = "/orders/" + win.orderId();
        boolean isNear = Rounds.livesAtFirstStop(win.customer());
        Crowd.until(
                () -> customer.get(path + "/tracking"),
                reply ->
                        reply.json().has("arrivedAt") || (!isNear && reply.json().has("position")));
        if (!isNear) return "on the way";
        Crowd.persistently(() -> customer.post(path + "/delivery", "")).successful();
        return "arrived and delivered";
    }
}
