package dev.cartwheel.bench;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Workbench;
import java.util.function.Supplier;

/** Reserved orders a second through the gateway. */
record OrdersBenchmark(String name, Supplier<Baskets> baskets) implements Benchmark {
    @Override
    public Comparison prepare(Workbench workbench) {
        return new Comparison(
                "reserved orders/s",
                Comparison.Better.HIGHER,
                new OrderingShop(workbench.start("ours", ShopPlans.ours()), baskets.get()),
                "stock gateway with Spring Security, one transaction an order",
                new OrderingShop(workbench.start("baseline", ShopPlans.baseline()), baskets.get()));
    }
}
