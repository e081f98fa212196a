package dev.cartwheel.launcher;

import dev.cartwheel.servers.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The benchmarks get a JVM of their own, with the optimising compiler that the launcher omits. */
@Command(name = "bench", description = "Measure Cartwheel beside a baseline: bench [NAME] [--json]")
final class Bench implements Callable<Integer> {
    @Parameters List<String> arguments = new ArrayList<>();

    /** The command line with its options hidden from picocli. */
    static String[] quoted(String[] commandLine) {
        var quoted = new ArrayList<>(List.of(commandLine));
        quoted.add(1, "--");
        return quoted.toArray(String[]::new);
    }

    @Override
    public Integer call() throws IOException {
        Path root = Checkout.root();
        Path jar = Checkout.built(Checkout.products("deploy/bench").resolve("cartwheel-bench.jar"));
        return Foreground.run(
                dev.cartwheel.servers.Command.java()
                        .with("-Dcartwheel.root=" + root, "-jar", jar.toString())
                        .with(arguments.toArray(String[]::new))
                        .arguments());
    }
}
