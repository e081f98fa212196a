package dev.cartwheel.bench;

import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.servers.Checkout;
import java.nio.file.Path;

/** The stacks that benchmarks of the shop compare. */
final class ShopPlans {
    private static final String BASELINE_POOL = "40";

    private ShopPlans() {}

    /** Nobody pays here. The cap on unpaid orders is still checked, and no order expires. */
    static Plan ours() {
        return Workbench.plan(Service.GATEWAY, Service.ORDER_SERVICE, Service.INVENTORY_SERVICE)
                .withEnvironment(Service.ORDER_SERVICE, "CARTWHEEL_ORDERS_MAXUNPAID", "1000000")
                .withEnvironment(Service.ORDER_SERVICE, "CARTWHEEL_ORDERS_PAYWINDOW", "1d");
    }

    static Plan baseline() {
        return ours().withJar(Service.GATEWAY, jar("stock-gateway"))
                .withJar(Service.ORDER_SERVICE, jar("plain-orders"))
                .withEnvironment(
                        Service.ORDER_SERVICE,
                        "SPRING_DATASOURCE_HIKARI_MAXIMUMPOOLSIZE",
                        BASELINE_POOL)
                .withEnvironment(
                        Service.ORDER_SERVICE,
                        "SPRING_DATASOURCE_HIKARI_MINIMUMIDLE",
                        BASELINE_POOL);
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
