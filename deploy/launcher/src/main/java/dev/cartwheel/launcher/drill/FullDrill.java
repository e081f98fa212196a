package dev.cartwheel.launcher.drill;

import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Server;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The stack and the faults of {@code ./cartwheel drill}. */
public final class FullDrill {
    private static final List<Service> SERVICES =
            List.of(
                    Service.GATEWAY,
                    Service.ORDER_SERVICE,
                    Service.INVENTORY_SERVICE,
                    Service.JT808_GATEWAY);
    private static final int INSTANCES = 2;

    /** Outlasts the leases of relays and ids, and a consumer's session. */
    private static final Duration LONGEST_FAULT = Duration.ofSeconds(20);

    private static final Duration SMALL_STEP = Duration.ofSeconds(2);
    private static final Duration LARGE_STEP = Duration.ofSeconds(60);

    private FullDrill() {}

    public static Plan plan() {
        Plan plan = Plan.standard().withFreePorts();
        for (Service service : SERVICES) {
            // The load is light and restarts are many, so optimising would not pay back.
            plan =
                    plan.withInstances(service, INSTANCES)
                            .withEnvironment(
                                    service, "CARTWHEEL_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
        }
        return plan;
    }

    /** Wires every instance of the rig, and deals every fault. */
    public static Schedule schedule(Rig rig, long seed) {
        List<Instance> instances = new ArrayList<>();
        for (Service service : SERVICES) {
            for (int n = 1; n <= INSTANCES; n++) instances.add(rig.wire(service, n));
        }
        Stack stack = rig.stack();
        List<Daemon> processes = new ArrayList<>(instances);
        for (Server server : Server.values()) processes.add(stack.server(server));

        List<Fault> main = new ArrayList<>();
        List<Fault> side = new ArrayList<>();
        for (Daemon process : processes) {
            main.add(Fault.kill(process));
            main.add(Fault.freeze(List.of(process)));
            side.add(Fault.freeze(List.of(process)));
        }
        for (Instance instance : instances) {
            side.add(Fault.cut(rig, instance));
            side.add(Fault.stepClock(rig, instance, SMALL_STEP));
            side.add(Fault.stepClock(rig, instance, LARGE_STEP));
            for (String table : tables(instance.service())) {
                side.add(Fault.dropCommitReply(rig, instance, table));
                side.add(Fault.dropCommit(rig, instance, table));
                side.add(Fault.holdCommit(rig, instance, table));
            }
            if (instance.service() == Service.ORDER_SERVICE) side.add(Fault.empty(stack.redis()));
        }
        // Faults of two processes, and one of each short fault, so that its recovery is timed.
        Instance orders = stack.instance(Service.ORDER_SERVICE, 1);
        main.addAll(
                List.of(
                        Fault.freeze(stack.instances(Service.INVENTORY_SERVICE)),
                        Fault.killInTurn(stack.kafka(), stack.instance(Service.JT808_GATEWAY, 1)),
                        Fault.killInTurn(stack.mysql(), orders),
                        Fault.empty(stack.redis()),
                        Fault.cut(rig, orders),
                        Fault.dropCommitReply(rig, orders, "orders"),
                        Fault.dropCommit(rig, orders, "orders"),
                        Fault.holdCommit(rig, orders, "orders"),
                        Fault.stepClock(rig, orders, LARGE_STEP),
                        Fault.restartInThePast(rig, orders, LARGE_STEP)));
        return new Schedule(seed, main, side, LONGEST_FAULT);
    }

    /** Where the load makes a service insert rows. */
    private static List<String> tables(Service service) {
        return switch (service) {
            case ORDER_SERVICE, SALE_SERVICE -> List.of("orders", "payment");
            case INVENTORY_SERVICE -> List.of("ledger");
            case JT808_GATEWAY, FLEET_SERVICE -> List.of("track_point");
            case GATEWAY -> List.of();
        };
    }
}
