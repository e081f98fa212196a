package dev.cartwheel.bench;

import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.servers.Checkout;
import java.nio.file.Path;

/** The stacks that benchmarks of the shop compare. */
final class ShopPlans {
    /** For 32 orders at once, and 8 so that the relay and the consumer never queue behind them. */
    private static final int BASELINE_POOL = 40;

    /** One more for each thread that completes publications. */
    private static final int MODULITH_POOL = BASELINE_POOL + 16;

    private ShopPlans() {}

    /** Nobody pays here. The cap on unpaid orders is still checked, and no order expires. */
    static Plan ours() {
        return Workbench.plan(Service.GATEWAY, Service.ORDER_SERVICE, Service.INVENTORY_SERVICE)
                .withEnvironment(Service.ORDER_SERVICE, "CARTWHEEL_ORDERS_MAXUNPAID", "1000000")
                .withEnvironment(Service.ORDER_SERVICE, "CARTWHEEL_ORDERS_PAYWINDOW", "1d");
    }

    static Plan baseline() {
        return behindStockGateway("plain-orders", BASELINE_POOL);
    }

    static Plan modulith() {
        return behindStockGateway("modulith-orders", MODULITH_POOL);
    }

    private static Plan behindStockGateway(String orderService, int pool) {
        return ours().withJar(Service.GATEWAY, jar("stock-gateway"))
                .withJar(Service.ORDER_SERVICE, jar(orderService))
                .withEnvironment(
                        Service.ORDER_SERVICE,
                        "SPRING_DATASOURCE_HIKARI_MAXIMUMPOOLSIZE",
                        Integer.toString(pool))
                .withEnvironment(
                        Service.ORDER_SERVICE,
                        "SPRING_DATASOURCE_HIKARI_MINIMUMIDLE",
                        Integer.toString(pool));
    }

    static Plan polling() {
        return ours().withJar(Service.ORDER_SERVICE, jar("plain-orders"))
                .withEnvironment(Service.ORDER_SERVICE, "BENCH_POLLING_RELAY", "true");
    }

    private static Path jar(String module) {
        return Checkout.built(
                Checkout.products("deploy/bench/" + module)
                        .resolve("cartwheel-" + module + ".jar"));
    }
}
