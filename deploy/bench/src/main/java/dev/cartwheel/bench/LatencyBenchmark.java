package dev.cartwheel.bench;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Contender.Run;
import dev.cartwheel.bench.harness.StackContender;
import dev.cartwheel.bench.harness.Stopwatch;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.launcher.stack.Stack;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The 99th percentile of the time from placing an order to hearing that it is reserved. */
final class LatencyBenchmark implements Benchmark {
    private static final int ORDERS_A_SECOND = 100;

    @Override
    public String name() {
        return "order-latency";
    }

    @Override
    public Comparison prepare(Workbench workbench) {
        return new Comparison(
                "ms at p99",
                Comparison.Better.LOWER,
                new SteadyShop(workbench.start("ours", ShopPlans.ours())),
                "order-service's relay polling once a second",
                new SteadyShop(workbench.start("baseline", ShopPlans.polling())));
    }

    private static final class SteadyShop extends StackContender {
        private final OrdinaryOrders orders;

        SteadyShop(Stack stack) {
            super(stack);
            orders = new OrdinaryOrders(stack, ORDERS_A_SECOND, OrdinaryOrders.Until.RESERVED);
        }

        @Override
        public Run run(Duration length) {
            var stopwatch = new Stopwatch(processes());
            orders.start();
            LockSupport.parkNanos(length.toNanos());
            OrdinaryOrders.Times times = orders.stop();
            return new Run(times.percentile(99), times.millis().size(), stopwatch.stop())
                    .with("median ms", times.percentile(50));
        }
    }
}
