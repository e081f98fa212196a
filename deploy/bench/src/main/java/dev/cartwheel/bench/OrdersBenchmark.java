package dev.cartwheel.bench;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.servers.Checkout;
import java.nio.file.Path;

/** Reserved orders a second through the gateway, all for one SKU. */
final class OrdersBenchmark implements Benchmark {

    private static final String BASELINE_POOL = "40";

    @Override
    public String name() {
        return "orders";
    }

    @Override
    public Comparison prepare(Workbench workbench) {
        // Nobody pays here. The cap on unpaid orders is still checked, and no order expires.
        Plan ours =
                Workbench.plan(Service.GATEWAY, Service.ORDER_SERVICE, Service.INVENTORY_SERVICE)
                        .withEnvironment(
                                Service.ORDER_SERVICE, "CARTWHEEL_ORDERS_MAXUNPAID", "1000000")
                        .withEnvironment(Service.ORDER_SERVICE, "CARTWHEEL_ORDERS_PAYWINDOW", "1d");
        Plan baseline =
                ours.withJar(Service.GATEWAY, baselineJar("stock-gateway"))
                        .withJar(Service.ORDER_SERVICE, baselineJar("plain-orders"))
                        .withEnvironment(
                                Service.ORDER_SERVICE,
                                "SPRING_DATASOURCE_HIKARI_MAXIMUMPOOLSIZE",
                                BASELINE_POOL);
        return new Comparison(
                "reserved orders/s",
                Comparison.Better.HIGHER,
                new HotSkuShop(workbench.start("ours", ours)),
                "stock gateway with Spring Security, one transaction an order",
                new HotSkuShop(workbench.start("baseline", baseline)));
    }

    private static Path baselineJar(String module) {
        return Checkout.built(
                Checkout.root()
                        .resolve("deploy/bench", module, "target", "cartwheel-" + module + ".jar"));
    }
}
