package dev.cartwheel.system;

import dev.cartwheel.launcher.stack.Home;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.AtExit;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Disk;
import dev.cartwheel.servers.Site.Lifetime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.UUID;

/**
 * The one stack that all system tests use, with two instances of order-service. Data piles up from
 * test to test, so each test brings its own SKUs and customers. Logs are in {@code
 * target/stack-logs}.
 */
public final class SharedStack {
    /** Every process trusts it as well as the installation's key. */
    public static final MockIssuer ISSUER = new MockIssuer();

    /** Every process exports its spans here. */
    public static final MockCollector COLLECTOR = new MockCollector();

    private static Stack stack;

    private SharedStack() {}

    /**
     * The stack, whole and ready: whatever an earlier test killed, froze, added or set up
     * differently is put right. Call it from a field initialiser, which JUnit runs for each test.
     */
    public static synchronized Stack get() {
        if (stack == null) stack = describe();
        stack.up(_ -> {});
        return stack;
    }

    /** A name for a SKU or a customer that no other test uses. */
    public static String unique(String prefix) {
        return prefix + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    private static Stack describe() {
        Plan plan = Plan.standard().withFreePorts().withInstances(Service.ORDER_SERVICE, 2);
        plan =
                plan.withEnvironment(
                        Service.ORDER_SERVICE, "CARTWHEEL_WEBHOOKS_ALLOWED_NETWORKS", "127.0.0.1");
        plan = plan.withEnvironment(Service.ORDER_SERVICE, "CARTWHEEL_WEBHOOKS_TIMEOUT", "3s");
        for (Service service : Service.values()) {
            // Tests restart services often and run them briefly: optimising would not pay back.
            plan =
                    plan.withEnvironment(
                            service, "CARTWHEEL_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
            var settings = new HashMap<>(ISSUER.settings());
            settings.putAll(COLLECTOR.settings());
            for (var setting : settings.entrySet()) {
                plan = plan.withEnvironment(service, setting.getKey(), setting.getValue());
            }
        }
        try {
            // The space makes every test a test of paths with spaces.
            Home home = Home.at(AtExit.temporaryDirectory("system tests"));
            Path logs = Path.of("target", "stack-logs").toAbsolutePath();
            Disk.delete(logs);
            Files.createSymbolicLink(home.logs(), Files.createDirectories(logs));
            var shared = new Stack(home, plan, Lifetime.TIED);
            // What a test starts through ./cartwheel is not tied to this JVM.
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> shared.running().forEach(Daemon::kill)));
            return shared;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
