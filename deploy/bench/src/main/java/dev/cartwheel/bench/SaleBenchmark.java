package dev.cartwheel.bench;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Workbench;

/** Buyers answered a second when a crowd wants 1,000 units. */
final class SaleBenchmark implements Benchmark {
    @Override
    public String name() {
        return "sale";
    }

    @Override
    public Comparison prepare(Workbench workbench) {
        return new Comparison(
                "buyers/s",
                Comparison.Better.HIGHER,
                new SaleShop(workbench.start("ours", ShopPlans.ours()), SaleShop.Design.TICKETS),
                "stock gateway with Spring Security, a Redisson semaphore a request",
                new SaleShop(
                        workbench.start("baseline", ShopPlans.baseline()),
                        SaleShop.Design.SEMAPHORE));
    }
}
