package dev.cartwheel.bench;

import dev.cartwheel.bench.decode.DecodeBenchmark;
import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Result;
import dev.cartwheel.bench.harness.Schedule;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.bench.ids.SegmentsBenchmark;
import dev.cartwheel.bench.ids.SnowflakeBenchmark;
import dev.cartwheel.bench.terminals.TerminalsBenchmark;
import dev.cartwheel.bench.tracks.FencesBenchmark;
import dev.cartwheel.bench.tracks.TracksBenchmark;
import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Failure;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Results go to stdout; progress and errors to stderr. */
@Command(
        name = "cartwheel bench",
        description = "Measures Cartwheel beside a baseline, on stacks of its own.",
        showDefaultValues = true)
public final class Bench implements Callable<Integer> {

    /** A release does not hold its baseline. */
    private static final Benchmark MODULITH =
            new OrdersBenchmark(
                    "orders-modulith",
                    Baskets::hot,
                    OrdersBenchmark.PLAIN + ", events through Spring Modulith",
                    ShopPlans::modulith);

    /** Add a benchmark here. */
    private static final List<Benchmark> BENCHMARKS =
            List.of(
                    new OrdersBenchmark("orders", Baskets::hot),
                    new OrdersBenchmark("orders-spread", Baskets::spread),
                    MODULITH,
                    new LatencyBenchmark(),
                    new OverloadBenchmark(),
                    new SaleBenchmark(),
                    new TerminalsBenchmark("terminals", 16),
                    new TerminalsBenchmark("terminals-single", 1),
                    new TracksBenchmark(),
                    new FencesBenchmark(),
                    new DecodeBenchmark(),
                    new SnowflakeBenchmark(),
                    new SegmentsBenchmark());

    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            description = "One benchmark; all if absent.",
            showDefaultValue = Visibility.NEVER)
    @Nullable String name;

    @Option(names = "--json", description = "Print the results as JSON.")
    boolean json;

    @Option(names = "--runs", description = "Measured runs of each side, 1 to 99.")
    int runs = 5;

    @Option(names = "--seconds", description = "Length of a run, 1 to 120.")
    int seconds = 10;

    @Option(
            names = "--warm-up",
            description = "Most seconds that a side gets for its compilers to settle, 0 to 900.")
    int warmUp = 240;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        var command = new CommandLine(new Bench());
        command.setExecutionExceptionHandler((problem, _, _) -> {
            if (!(problem instanceof Failure)) {
                throw problem;
            }
            System.err.println(problem.getMessage());
            return 1;
        });
        System.exit(command.execute(args));
    }

    @Override
    public Integer call() throws IOException {
        var schedule =
                new Schedule(
                        within("--runs", runs, 1, 99),
                        Duration.ofSeconds(within("--seconds", seconds, 1, 120)),
                        Duration.ofSeconds(within("--warm-up", warmUp, 0, 900)),
                        System.err::println);
        List<Result> results = new ArrayList<>();
        for (Benchmark benchmark : chosen()) {
            try (var workbench = new Workbench(benchmark.name(), schedule.progress())) {
                results.add(schedule.measure(benchmark.name(), benchmark.prepare(workbench)));
            }
        }
        System.out.println(json ? Result.toJson(results) : Result.toText(results));
        return 0;
    }

    private List<Benchmark> chosen() {
        boolean release = Checkout.isRelease(Checkout.root());
        var present = BENCHMARKS.stream().filter(b -> !(release && b.equals(MODULITH))).toList();
        var chosen = present.stream().filter(b -> name == null || b.name().equals(name)).toList();
        if (chosen.isEmpty()) {
            var names = present.stream().map(Benchmark::name).toList();
            throw new Failure(
                    "No benchmark is called '%s'. Names: %s"
                            .formatted(name, String.join(", ", names)));
        }
        return chosen;
    }

    private static int within(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new Failure("%s must be from %d to %d".formatted(option, least, most));
        }
        return value;
    }
}
