package dev.cartwheel.launcher.drill;

import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.FaultProxy;
import dev.cartwheel.servers.FaultProxy.CommitFault;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Redis;
import dev.cartwheel.servers.WallClock;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import redis.clients.jedis.Jedis;

/**
 * One way to break some processes.
 *
 * @param kind its row in the report
 * @param targets no other fault touches these meanwhile
 */
public record Fault(
        String kind, List<? extends Daemon> targets, Nature nature, Supplier<Effect> begin) {
    private static final int REDIS_TIMEOUT_MILLIS = 60_000;

    public enum Nature {
        /** Over as soon as it has struck. */
        MOMENT,
        /** Lasts, and its targets go on running. */
        HINDRANCE,
        /** Its targets serve nobody while it lasts. */
        OUTAGE
    }

    /**
     * A fault in force.
     *
     * @param hasStruck false while it waits for its COMMIT
     * @param repair returns once the targets are ready
     * @param tidy undoes what the stack must recover in spite of
     */
    public record Effect(BooleanSupplier hasStruck, Runnable repair, Runnable tidy) {
        static Effect until(Runnable repair) {
            return new Effect(() -> true, repair, () -> {});
        }
    }

    public static Fault kill(Daemon process) {
        return new Fault(
                "kill -9 " + program(process),
                List.of(process),
                Nature.OUTAGE,
                () -> {
                    process.kill();
                    return Effect.until(process::start);
                });
    }

    /**
     * Kills the instance at the end of the server's outage, with all that it could not hand over.
     */
    public static Fault killInTurn(Daemon server, Instance instance) {
        return new Fault(
                "kill -9 " + program(server) + ", then " + program(instance),
                List.of(server, instance),
                Nature.OUTAGE,
                () -> {
                    server.kill();
                    return Effect.until(() -> {
                        instance.kill();
                        server.start();
                        instance.start();
                    });
                });
    }

    public static Fault freeze(List<? extends Daemon> processes) {
        String kind =
                "SIGSTOP " + (processes.size() > 1 ? "every " : "") + program(processes.getFirst());
        return new Fault(
                kind,
                processes,
                Nature.OUTAGE,
                () -> {
                    processes.forEach(Daemon::pause);
                    return Effect.until(() -> {
                        processes.forEach(Daemon::resume);
                        processes.forEach(Daemon::awaitReady);
                    });
                });
    }

    public static Fault empty(Redis redis) {
        return new Fault(
                "Redis emptied",
                List.of(redis),
                Nature.MOMENT,
                () -> {
                    try (var client =
                            new Jedis(Loopback.HOST, redis.port(), REDIS_TIMEOUT_MILLIS)) {
                        client.auth(redis.password());
                        client.flushAll();
                    }
                    return Effect.until(() -> {});
                });
    }

    /** Breaks its connections to MySQL, Redis and clients, and refuses new ones. */
    public static Fault cut(Rig rig, Instance instance) {
        List<FaultProxy> links = rig.links(instance);
        return new Fault(
                "connections cut",
                List.of(instance),
                Nature.HINDRANCE,
                () -> {
                    links.forEach(FaultProxy::refuse);
                    return Effect.until(() -> links.forEach(FaultProxy::restore));
                });
    }

    /** Strikes the next transaction that writes to the table, as do the two below. */
    public static Fault dropCommitReply(Rig rig, Instance instance, String table) {
        return atCommit(
                "COMMIT's reply dropped",
                Nature.MOMENT,
                rig,
                instance,
                link -> link.dropCommitReply("INTO " + table));
    }

    public static Fault dropCommit(Rig rig, Instance instance, String table) {
        return atCommit(
                "COMMIT dropped",
                Nature.MOMENT,
                rig,
                instance,
                link -> link.dropCommit("INTO " + table));
    }

    /** To the other instances, this is one that froze while it held locks. */
    public static Fault holdCommit(Rig rig, Instance instance, String table) {
        return atCommit(
                "COMMIT held back",
                Nature.HINDRANCE,
                rig,
                instance,
                link -> link.holdCommit("INTO " + table));
    }

    /** The clock stays behind until the stack has recovered. */
    public static Fault stepClock(Rig rig, Instance instance, Duration back) {
        WallClock clock = rig.clock(instance);
        return new Fault(
                "clock set back " + back.toSeconds() + " s",
                List.of(instance),
                Nature.HINDRANCE,
                () -> {
                    clock.setBack(back);
                    return new Effect(() -> true, () -> {}, () -> clock.setBack(Duration.ZERO));
                });
    }

    public static Fault restartInThePast(Rig rig, Instance instance, Duration back) {
        WallClock clock = rig.clock(instance);
        return new Fault(
                "kill -9, start " + back.toSeconds() + " s in the past",
                List.of(instance),
                Nature.OUTAGE,
                () -> {
                    instance.kill();
                    clock.setBack(back);
                    return new Effect(
                            () -> true, instance::start, () -> clock.setBack(Duration.ZERO));
                });
    }

    /** A server's name, or that of an instance's service. */
    static String program(Daemon process) {
        return process instanceof Instance instance ? instance.service().id() : process.name();
    }

    private static Fault atCommit(
            String kind,
            Nature nature,
            Rig rig,
            Instance instance,
            Function<FaultProxy, CommitFault> arm) {
        FaultProxy link = rig.databaseLink(instance);
        return new Fault(
                kind,
                List.of(instance),
                nature,
                () -> new Effect(arm.apply(link)::hasStruck, link::restore, () -> {}));
    }

    @Override
    public String toString() {
        return kind + " " + targets;
    }
}
