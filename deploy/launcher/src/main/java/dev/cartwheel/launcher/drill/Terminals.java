package dev.cartwheel.launcher.drill;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.SimulatedFleet;
import dev.cartwheel.jt808.simulator.SimulatedTerminal;
import dev.cartwheel.jt808.simulator.Totals;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.drill.History.Report;
import dev.cartwheel.launcher.jt808.Provisioning;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A few simulated terminals on each instance of jt808-gateway, which note what is acknowledged. */
final class Terminals implements AutoCloseable {
    private static final int EACH = 6;

    private final List<SimulatedFleet> fleets = new ArrayList<>();

    Terminals(Api operator, List<InetSocketAddress> gateways) {
        // Numbers of their own, as the stack may hold other tracks.
        long first = 170_000_000_000L + 1000L * ThreadLocalRandom.current().nextInt(1_000_000);
        for (InetSocketAddress gateway : gateways) {
            Plan plan =
                    Plan.forGateway(gateway)
                            .firstNumber(first + (long) EACH * fleets.size())
                            .terminals(EACH)
                            .versions(Version.values())
                            .resendAfter(Duration.ofSeconds(2))
                            .timesFrom(Instant.now().minus(Duration.ofDays(1)))
                            .recording();
            Provisioning.ensure(operator, plan.numbers(), null);
            fleets.add(plan.start());
        }
    }

    List<String> numbers() {
        return terminals().map(SimulatedTerminal::number).toList();
    }

    /** Comes true once all are online and as many reports are acknowledged as are now made. */
    BooleanSupplier caughtUp() {
        List<Long> made = fleets.stream().map(fleet -> fleet.totals().reports()).toList();
        return () ->
                IntStream.range(0, fleets.size())
                        .allMatch(i -> {
                            Totals totals = fleets.get(i).totals();
                            return totals.online() == EACH && totals.acknowledged() >= made.get(i);
                        });
    }

    void stopReporting() {
        fleets.forEach(SimulatedFleet::stopReporting);
    }

    Set<Report> acknowledged() {
        return terminals()
                .flatMap(terminal ->
                        terminal.acknowledged().stream()
                                .map(report ->
                                        new Report(
                                                terminal.number(), requireNonNull(report.time()))))
                .collect(toSet());
    }

    @Override
    public void close() {
        fleets.forEach(SimulatedFleet::close);
    }

    private Stream<SimulatedTerminal> terminals() {
        return fleets.stream().flatMap(fleet -> fleet.terminals().stream());
    }
}
