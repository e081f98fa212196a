package dev.cartwheel.bench.harness;

import dev.cartwheel.launcher.stack.Home;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Server;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Disk;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Site;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Starts throw-away stacks on free ports. Their processes end with this JVM, however it ends. Data
 * is under {@code target}, since the temporary directory may be memory, where a flush is free.
 */
public final class Workbench implements AutoCloseable {

    private static final int FIRST_OFFSET = 4000;
    private static final int OFFSET_STEP = 100;

    private final List<Stack> stacks = new ArrayList<>();
    private final List<Closeable> others = new ArrayList<>();
    private final Consumer<String> progress;
    private final Path homes;
    private final Disk.Lock lock;

    public Workbench(String benchmark, Consumer<String> progress) throws IOException {
        Path directory = Files.createDirectories(Checkout.root().resolve("target/bench"));
        this.progress = progress;
        this.homes = directory.resolve(benchmark);
        this.lock =
                Disk.lock(
                        directory.resolve("lock"),
                        () -> progress.accept("Waiting for another benchmark"));
        Disk.delete(homes);
    }

    /** One instance of each of these services and no other, with every server but the dashboard. */
    public static Plan plan(Service... services) {
        Plan plan = Plan.standard().optimisingEarly().without(Server.SENTINEL_DASHBOARD);
        for (Service service : Service.values()) {
            plan = plan.withInstances(service, List.of(services).contains(service) ? 1 : 0);
        }
        return plan;
    }

    public Stack start(String name, Plan plan) {
        var home = Home.at(homes.resolve(name));
        for (int offset = FIRST_OFFSET; offset > 0; offset -= OFFSET_STEP) {
            var stack = new Stack(home, plan.withOffset(offset), Site.Lifetime.TIED);
            if (portsAreFree(stack)) {
                progress.accept(
                        "Starting the stack '%s'; its logs are in %s".formatted(name, home.logs()));
                stacks.add(stack);
                stack.up(_ -> {});
                return stack;
            }
        }
        throw new Failure("Found no free ports for a stack");
    }

    /** Starts a process that needs no stack. */
    public Daemon launch(String name, Function<Site, Daemon> describe) {
        Path directory = homes.resolve(name);
        Daemon process =
                describe.apply(
                        new Site(directory, directory.resolve(name + ".log"), Site.Lifetime.TIED));
        others.add(process::kill);
        process.start();
        return process;
    }

    /** Has something else closed with the workbench. */
    public <T extends Closeable> T closing(T resource) {
        others.add(resource);
        return resource;
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            for (Closeable other : others.reversed()) {
                other.close();
            }
            for (Stack stack : stacks) {
                stack.running().forEach(Daemon::kill);
                keepOnlyLogs(stack.home());
            }
        }
    }

    private static void keepOnlyLogs(Home home) throws IOException {
        try (Stream<Path> entries = Files.list(home.root())) {
            for (Path entry : entries.filter(path -> !path.equals(home.logs())).toList()) {
                Disk.delete(entry);
            }
        }
    }

    private static boolean portsAreFree(Stack stack) {
        return Stream.concat(
                        Stream.of(Server.values()).map(stack::server),
                        Stream.of(Service.values())
                                .flatMap(service -> stack.instances(service).stream()))
                .flatMap(process -> process.ports().stream())
                .allMatch(Loopback::isFree);
    }
}
