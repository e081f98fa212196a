package dev.cartwheel.launcher.stack;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Wait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Starts and stops the processes of a stack, in order where that matters and else in parallel. */
record Transition(Stack stack, Consumer<String> progress) {
    private static final Duration ROUTING_LIMIT = Duration.ofSeconds(90);

    void up() throws IOException {
        stack.home().requireWhole();
        List<Daemon> servers = stack.plan().servers().stream().map(stack::server).toList();
        List<Instance> instances = stack.instances();
        List<Daemon> wanted = Stream.concat(servers.stream(), instances.stream()).toList();
        List<String> names = wanted.stream().map(Daemon::name).toList();

        stop(
                stack.running().stream()
                        .filter(p -> !names.contains(p.name()) || p.isOutdated())
                        .toList());
        stack.plan().write(stack.home().planFile());
        inParallel(wanted.stream().filter(p -> !p.isRunning()).toList(), Daemon::requireFreePorts);

        // Services could start sooner, but would miss their settings in Nacos and log its absence.
        inParallel(servers, this::start);
        for (Service service : Service.values()) {
            if (service.schema().isPresent()
                    && !stack.instances(service).stream().allMatch(Daemon::isRunning)) {
                stack.mysql().ensure(stack.schema(service));
            }
        }
        inParallel(instances, this::start);
        inParallel(stack.instances(Service.GATEWAY), this::awaitRoutes);
    }

    void startServers() throws IOException {
        stack.plan().write(stack.home().planFile());
        inParallel(stack.plan().servers().stream().map(stack::server).toList(), this::start);
    }

    /** Services go first, so that they can finish their work and leave Nacos. */
    void stop(List<Daemon> processes) {
        Consumer<Daemon> stop =
                process -> {
                    process.stop();
                    report(process, "stopped");
                };
        inParallel(processes.stream().filter(p -> p instanceof Instance).toList(), stop);
        inParallel(processes.stream().filter(p -> !(p instanceof Instance)).toList(), stop);
    }

    private void start(Daemon process) {
        if (process.isRunning()) {
            process.resume();
            process.awaitReady();
            report(process, "already running");
            return;
        }
        long start = System.nanoTime();
        report(process, "starting");
        process.start();
        report(
                process,
                String.format(Locale.ROOT, "ready in %.1f s", (System.nanoTime() - start) / 1e9));
    }

    /** A ready service may not be known to the gateway yet: the news travels through Nacos. */
    private void awaitRoutes(Instance gateway) {
        Api operator = stack.operator().movedTo(gateway.url());
        for (Service service : Service.values()) {
            if (service.probe().isEmpty() || stack.plan().instances(service) == 0) continue;
            var last = new AtomicReference<>("");
            boolean routed =
                    Wait.until(ROUTING_LIMIT, () -> reaches(operator, service.probe().get(), last));
            if (!routed) {
                throw new Failure(
                        "%s does not route to %s: %s%n  Logs: %s, %s"
                                .formatted(
                                        gateway,
                                        service.id(),
                                        last.get(),
                                        gateway.log(),
                                        stack.home().log(service.id())));
            }
        }
    }

    private static boolean reaches(Api api, String path, AtomicReference<String> last) {
        try {
            var reply = api.get(path);
            last.set(reply.toString());
            // A 429 counts: an operator's rule must not keep the stack from starting.
            return reply.status() < 500 && reply.status() != 401;
        } catch (UncheckedIOException e) {
            last.set(String.valueOf(e.getCause()));
            return false;
        }
    }

    private void report(Daemon process, String state) {
        progress.accept("  %-20s %s".formatted(process.name(), state));
    }

    /** Lets every step finish, then reports all that failed. */
    private static <T> void inParallel(List<T> items, Consumer<? super T> step) {
        List<CompletableFuture<Void>> steps =
                items.stream()
                        .map(item ->
                                CompletableFuture.runAsync(
                                        () -> step.accept(item), task -> new Thread(task).start()))
                        .toList();
        var failures = new ArrayList<String>();
        for (CompletableFuture<Void> running : steps) {
            try {
                running.join();
            } catch (CompletionException e) {
                if (!(e.getCause() instanceof Failure failure)) throw e;
                failures.add(failure.getMessage());
            }
        }
        if (!failures.isEmpty()) throw new Failure(String.join("\n", failures));
    }
}
