package dev.cartwheel.bench;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.launcher.stack.Plan;
import java.util.function.Supplier;

/** Reserved orders a second through the gateway. */
record OrdersBenchmark(
        String name, Supplier<Baskets> baskets, String baselineName, Supplier<Plan> baseline)
        implements Benchmark {
    static final String PLAIN = "stock gateway with Spring Security, one transaction an order";

    OrdersBenchmark(String name, Supplier<Baskets> baskets) {
        this(name, baskets, PLAIN, ShopPlans::baseline);
    }

    @Override
    public Comparison prepare(Workbench workbench) {
        return new Comparison(
                "reserved orders/s",
                Comparison.Better.HIGHER,
                new OrderingShop(workbench.start("ours", ShopPlans.ours()), baskets.get()),
                baselineName,
                new OrderingShop(workbench.start("baseline", baseline.get()), baskets.get()));
    }
}
