package dev.cartwheel.bench;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Contender;
import dev.cartwheel.bench.harness.Contender.Run;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reserved orders a second when five times as many are offered, beside the same stack's peak. */
final class OverloadBenchmark implements Benchmark {
    private static final int TIMES_CAPACITY = 5;

    @Override
    public String name() {
        return "overload";
    }

    @Override
    public Comparison prepare(Workbench workbench) {
        Stack stack = workbench.start("shop", ShopPlans.ours());
        var shop = new OrderingShop(stack, Baskets.hot());
        var peak = new DoubleAccumulator(Math::max, 0);
        Function<Duration, Run> saturated =
                length -> {
                    Run run = shop.run(length);
                    peak.accumulate(run.value());
                    return run;
                };
        return new Comparison(
                "reserved orders/s",
                Comparison.Better.HIGHER,
                new Side(stack, shop, length -> shop.flood(TIMES_CAPACITY * peak.get(), length)),
                "the same stack at its peak",
                new Side(stack, shop, saturated));
    }

    private record Side(Stack stack, OrderingShop shop, Function<Duration, Run> load)
            implements Contender {
        @Override
        public Run run(Duration length) {
            Run run = load.apply(length);
            for (Service service : List.of(Service.GATEWAY, Service.ORDER_SERVICE)) {
                run =
                        run.with(
                                "MB resident in " + service.id(),
                                residentMegabytes(stack.instance(service, 1)));
            }
            return run;
        }

        @Override
        public Duration compilation() {
            return shop.compilation();
        }

        @Override
        public void audit() {
            shop.audit();
        }

        private static double residentMegabytes(Daemon process) {
            try (Stream<String> status =
                    Files.lines(Path.of("/proc/" + process.pid().orElseThrow() + "/status"))) {
                String resident =
                        status.filter(line -> line.startsWith("VmRSS:")).findFirst().orElseThrow();
                return Long.parseLong(resident.replaceAll("\\D", "")) / 1024.0;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
