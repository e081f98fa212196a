package dev.cartwheel.launcher;

import dev.cartwheel.launcher.drill.Drill;
import dev.cartwheel.launcher.drill.FullDrill;
import dev.cartwheel.launcher.drill.Outcome;
import dev.cartwheel.launcher.drill.Rig;
import dev.cartwheel.launcher.drill.Schedule;
import dev.cartwheel.launcher.stack.Home;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Disk;
import dev.cartwheel.servers.Site.Lifetime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "drill",
        description = "Break a stack of its own under load, and check that the guarantees held.")
final class DrillCommand implements Callable<Integer> {
    private static final int MAX_MINUTES = 240;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides the faults (default: random).")
    long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Option(
            names = "--minutes",
            paramLabel = "M",
            description = "How long to go on striking (default: 15).")
    int minutes = 15;

    @Override
    public Integer call() throws IOException {
        Options.requireFromOneTo("--minutes", minutes, MAX_MINUTES);
        Path directory = Files.createTempDirectory("cartwheel-drill-");
        System.err.printf("Seed %d, in %s%n", seed, directory);
        var stack = new Stack(Home.at(directory), FullDrill.plan(), Lifetime.TIED);
        Outcome outcome;
        var rig = new Rig(stack, directory);
        try {
            Schedule schedule = FullDrill.schedule(rig, seed);
            rig.stack().up(System.err::println);
            long end = System.nanoTime() + Duration.ofMinutes(minutes).toNanos();
            outcome =
                    Drill.run(rig, schedule, _ -> System.nanoTime() - end < 0, System.err::println);
        } finally {
            stack.running().forEach(Daemon::kill);
            stack.down(_ -> {});
            rig.close();
        }
        System.out.println(outcome);
        if (outcome.passed()) {
            Disk.delete(directory);
            return 0;
        }
        outcome.write(directory.resolve("history.txt"));
        System.err.println("The history, logs and data are kept in " + directory);
        return 1;
    }
}
