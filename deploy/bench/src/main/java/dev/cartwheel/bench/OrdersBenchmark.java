package dev.cartwheel.bench;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Workbench;

/** Reserved orders a second through the gateway, all for one SKU. */
final class OrdersBenchmark implements Benchmark {

    @Override
    public String name() {
        return "orders";
    }

    @Override
    public Comparison prepare(Workbench workbench) {
        return new Comparison(
                "reserved orders/s",
                Comparison.Better.HIGHER,
                new HotSkuShop(workbench.start("ours", ShopPlans.ours())),
                "stock gateway with Spring Security, one transaction an order",
                new HotSkuShop(workbench.start("baseline", ShopPlans.baseline())));
    }
}
