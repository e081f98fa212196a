package dev.cartwheel.launcher.drill;

import dev.cartwheel.launcher.audit.Audit;
import dev.cartwheel.launcher.audit.Audit.Finding;
import dev.cartwheel.launcher.drill.Fault.Effect;
import dev.cartwheel.launcher.drill.History.Outage;
import dev.cartwheel.launcher.drill.History.Report;
import dev.cartwheel.launcher.drill.Outcome.Strike;
import dev.cartwheel.launcher.drill.Schedule.Blow;
import dev.cartwheel.launcher.drill.Schedule.Round;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Wait;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** Plays rounds of faults under load, lets the stack recover from each, and then checks. */
public final class Drill {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** For a COMMIT to strike, or for an order during an outage. Below a client's time-out. */
    private static final Duration ORDER_LIMIT = Duration.ofSeconds(35);

    private static final Set<String> DISPENSABLE =
            Set.of("redis", "kafka", "nacos", "inventory-service");

    private final Stack stack;
    private final Clients clients;
    private final Instant began = Instant.now();
    private final Consumer<String> progress;
    private final List<Strike> strikes = new ArrayList<>();
    private final List<Outage> outages = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    private Drill(Rig rig, Consumer<String> progress) {
        this.stack = rig.stack();
        this.clients = new Clients(rig.gateways());
        this.progress = progress;
    }

    /**
     * @param rig with its stack up
     * @param goOn whether to play another round, given how many have been played
     */
    public static Outcome run(
            Rig rig, Schedule schedule, IntPredicate goOn, Consumer<String> progress) {
        try (var terminals = new Terminals(rig.stack().operator(), rig.terminalPorts())) {
            return new Drill(rig, progress).run(schedule, goOn, terminals);
        }
    }

    private Outcome run(Schedule schedule, IntPredicate goOn, Terminals terminals) {
        String prefix = "drill-" + UUID.randomUUID().toString().substring(0, 8) + "-";
        var books = new Books(stack.mysql().admin(), prefix, terminals.numbers());
        var errands = new Errands(stack, clients, prefix);
        errands.openShop();
        try (var load = new Load(errands, schedule.seed())) {
            try {
                catchUp(load, terminals);
                for (int round = 0; goOn.test(round) && load.failures().isEmpty(); round++) {
                    play(schedule.next(), () -> catchUp(load, terminals));
                }
                load.startNoMore();
                terminals.stopReporting();
                catchUp(load, terminals);
                errands.closeShop();
            } catch (Failure | CompletionException e) {
                findings.add(
                        new Finding("G1", "the stack recovers", String.valueOf(e.getMessage())));
            }
            load.failures()
                    .forEach(why ->
                            findings.add(new Finding("G1", "every client gets an outcome", why)));
        }
        var history =
                new History(List.copyOf(clients.exchanges()), terminals.acknowledged(), outages);
        check(history, books);
        return new Outcome(schedule.seed(), began, strikes, history, findings);
    }

    private void check(History history, Books books) {
        progress.accept("Checking");
        try {
            findings.addAll(Audit.run(stack, progress).findings());
            Set<Report> acknowledged = history.acknowledged();
            // Kafka has them, and those that MySQL still lacks after this are findings.
            Wait.until(PATIENCE, () -> Set.copyOf(books.reports()).containsAll(acknowledged));
            findings.addAll(Checker.check(history, books.read()));
        } catch (Failure e) {
            findings.add(
                    new Finding(
                            "G1", "the stored data can be read", String.valueOf(e.getMessage())));
        }
    }

    private void play(Round round, Runnable catchUp) {
        Fault fault = round.main().fault();
        progress.accept("%4d s  %s".formatted(clients.now() / 1000, fault));
        Effect effect = fault.begin().get();
        Wait.until(ORDER_LIMIT, effect.hasStruck());
        long from = clients.now();
        List<CompletableFuture<Optional<Strike>>> side =
                round.side().stream()
                        .map(blow ->
                                CompletableFuture.supplyAsync(
                                        () -> strikeBriefly(blow), Thread::startVirtualThread))
                        .toList();
        Wait.pause(round.main().length());
        side.forEach(blow -> blow.join().ifPresent(strikes::add));
        if (isDispensable(fault)) {
            Wait.until(
                    ORDER_LIMIT.minusMillis(clients.now() - from),
                    () ->
                            History.acceptsAnOrder(
                                    clients.exchanges().stream(), from, Long.MAX_VALUE));
            outages.add(new Outage(fault.toString(), from, clients.now()));
        }
        long to = clients.now();
        effect.repair().run();
        catchUp.run();
        Duration recovery = Duration.ofMillis(clients.now() - to);
        effect.tidy().run();
        if (effect.hasStruck().getAsBoolean()) strikes.add(new Strike(fault, from, to, recovery));
        progress.accept(
                String.format(
                        Locale.ROOT, "          recovered in %.1f s", recovery.toMillis() / 1e3));
    }

    /** Empty if it waited in vain for a COMMIT. */
    private Optional<Strike> strikeBriefly(Blow blow) {
        Wait.pause(blow.delay());
        long from = clients.now();
        Effect effect = blow.fault().begin().get();
        Wait.pause(blow.length());
        effect.repair().run();
        effect.tidy().run();
        if (!effect.hasStruck().getAsBoolean()) return Optional.empty();
        progress.accept("          and " + blow.fault());
        return Optional.of(new Strike(blow.fault(), from, clients.now(), null));
    }

    private static boolean isDispensable(Fault fault) {
        return fault.nature() == Fault.Nature.OUTAGE
                && DISPENSABLE.contains(Fault.program(fault.targets().getFirst()));
    }

    private static void catchUp(Load load, Terminals terminals) {
        BooleanSupplier served = load.caughtUp();
        BooleanSupplier acknowledged = terminals.caughtUp();
        if (!Wait.until(PATIENCE, served)) throw new Failure("Clients still wait for an outcome");
        if (!Wait.until(PATIENCE, acknowledged))
            throw new Failure("Terminals still wait for acknowledgements");
    }
}
