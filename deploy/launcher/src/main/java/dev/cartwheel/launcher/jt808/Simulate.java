package dev.cartwheel.launcher.jt808;

import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.Route;
import dev.cartwheel.jt808.simulator.SimulatedFleet;
import dev.cartwheel.jt808.simulator.Totals;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        showDefaultValues = true,
        sortOptions = false,
        description = "Drive simulated terminals against the running stack, or another gateway.")
final class Simulate implements Callable<Integer> {
    private static final Duration DRAIN = Duration.ofSeconds(10);

    @Option(
            names = {"-n", "--terminals"},
            paramLabel = "N",
            description = "How many terminals.")
    int terminals = 10;

    @Option(
            names = "--version",
            split = ",",
            paramLabel = "YEAR",
            description = "The versions that the terminals take in turn.")
    List<String> versions = List.of("2011", "2013", "2019");

    @Option(
            names = "--interval",
            paramLabel = "S",
            description =
                    "Seconds between one terminal's reports; 0 is as fast as they are acknowledged.")
    double interval = 1;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "How long to run; 0 is until interrupted.")
    int seconds = 60;

    @Option(
            names = "--reports",
            paramLabel = "N",
            description = "Stop sooner, after N reports each.")
    @Nullable Long reports;

    @Option(
            names = "--window",
            paramLabel = "N",
            description = "Reports a terminal leaves unacknowledged before it waits.")
    int window = 16;

    @Option(
            names = "--first-number",
            paramLabel = "NUMBER",
            description = "The first terminal's number; the others count up.")
    long firstNumber = 13_800_000_000L;

    @Option(
            names = "--route",
            paramLabel = "LAT,LON;...",
            description = "Points that every terminal drives through, parking at the last.")
    @Nullable String route;

    @Option(
            names = "--around",
            paramLabel = "LAT,LON",
            description = "Without --route, each terminal drives its own round near this point.")
    String around = Plan.HOME.latitude() + "," + Plan.HOME.longitude();

    @Option(names = "--speed", paramLabel = "KMH", description = "How fast they drive.")
    double speed = 40;

    @Option(names = "--udp", description = "Use UDP instead of TCP.")
    boolean udp;

    @Option(
            names = "--auth-code",
            paramLabel = "CODE",
            description = "Authenticate with this code and never register.")
    @Nullable String authCode;

    @Option(
            names = "--to",
            paramLabel = "HOST:PORT",
            description = "Aim at this gateway, and provision nothing.")
    @Nullable String to;

    @Override
    public Integer call() throws InterruptedException {
        if (seconds < 0) throw new Failure("--seconds cannot be negative");
        Plan plan = to == null ? provisionedPlan() : plan(address(to));
        try (SimulatedFleet fleet = plan.start()) {
            watch(fleet);
            fleet.stopReporting();
            fleet.awaitFinished(DRAIN);
            return conclude(fleet.totals());
        }
    }

    private Plan provisionedPlan() {
        Stack stack = Stack.fromEnvironment();
        Plan plan =
                plan(
                        new InetSocketAddress(
                                InetAddress.getLoopbackAddress(),
                                stack.plan().ports().terminals()));
        if (stack.running().isEmpty()) {
            throw new Failure(
                    "Nothing is running. Start it with ./cartwheel up, or give --to HOST:PORT");
        }
        System.err.println("Provisioning " + terminals + " terminals from " + firstNumber);
        Provisioning.ensure(stack.operator(), plan.numbers(), authCode);
        return plan;
    }

    Plan plan(InetSocketAddress gateway) {
        try {
            if (!(interval == 0 || (interval >= 0.001 && interval <= 86_400))) {
                throw new IllegalArgumentException(
                        "the interval must be 0, or from 0.001 to 86400 seconds");
            }
            Plan plan =
                    Plan.forGateway(gateway)
                            .terminals(terminals)
                            .firstNumber(firstNumber)
                            .versions(versions.stream().map(Version::parse).toArray(Version[]::new))
                            .reportEvery(Duration.ofMillis(Math.round(interval * 1000)))
                            .window(window)
                            .udp(udp)
                            .routes(routes());
            if (reports != null) plan.reportsEach(reports);
            if (authCode != null) plan.authCode(authCode);
            plan.numbers(); // Refuses numbers too long for a version's header.
            return plan;
        } catch (IllegalArgumentException e) {
            throw new Failure("Cannot simulate: " + e.getMessage(), e);
        }
    }

    private IntFunction<Route> routes() {
        var given =
                new Route(
                        Stream.of((route == null ? around : route).split(";"))
                                .map(Simulate::point)
                                .toList(),
                        speed,
                        false);
        if (route != null) return _ -> given;
        return index -> Route.around(given.waypoints().getFirst(), speed, index);
    }

    private static Route.Waypoint point(String text) {
        String[] parts = text.split(",", -1);
        try {
            if (parts.length != 2) throw new NumberFormatException();
            return new Route.Waypoint(Double.parseDouble(parts[0]), Double.parseDouble(parts[1]));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("a point looks like 30.25,120.15, not " + text, e);
        }
    }

    static InetSocketAddress address(String hostAndPort) {
        try {
            URI uri = URI.create("tcp://" + hostAndPort);
            var address = new InetSocketAddress(uri.getHost(), uri.getPort());
            if (address.isUnresolved())
                throw new Failure("--to: there is no host " + uri.getHost());
            return address;
        } catch (IllegalArgumentException e) {
            throw new Failure("--to must be HOST:PORT, not " + hostAndPort, e);
        }
    }

    private void watch(SimulatedFleet fleet) throws InterruptedException {
        Totals before = fleet.totals();
        long beforeAt = System.nanoTime();
        for (int second = 1; seconds == 0 || second <= seconds; second++) {
            if (fleet.awaitFinished(Duration.ofSeconds(1))) return;
            Totals now = fleet.totals();
            long nowAt = System.nanoTime();
            double elapsed = (nowAt - beforeAt) / 1e9;
            System.out.printf(
                    Locale.ROOT,
                    "%4d s  online %d/%d  reports/s %.0f  acknowledged/s %.0f  waiting %d  resent %d  commands %d%n",
                    second,
                    now.online(),
                    now.terminals(),
                    (now.reports() - before.reports()) / elapsed,
                    (now.acknowledged() - before.acknowledged()) / elapsed,
                    now.unacknowledged(),
                    now.resent(),
                    now.commands());
            if (!Objects.equals(now.lastProblem(), before.lastProblem()))
                System.err.println(now.lastProblem());
            before = now;
            beforeAt = nowAt;
        }
    }

    private int conclude(Totals totals) {
        System.out.printf(
                Locale.ROOT,
                "%d reports: %d acknowledged, %d rejected, %d unanswered; %d resent%n",
                totals.reports(),
                totals.acknowledged(),
                totals.rejected(),
                totals.unacknowledged(),
                totals.resent());
        int offline = totals.terminals() - totals.online();
        if (offline > 0) {
            throw new Failure(
                    offline
                            + " terminals are not online: "
                            + Objects.requireNonNullElse(totals.lastProblem(), "no answer yet"));
        }
        return totals.acknowledged() == totals.reports() ? 0 : 1;
    }
}
