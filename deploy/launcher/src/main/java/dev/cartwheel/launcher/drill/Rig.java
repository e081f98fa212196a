package dev.cartwheel.launcher.drill;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.FaultProxy;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.WallClock;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A stack with handles to break it by: clients reach it through proxies, and a wired instance has
 * its own clock and its own proxies to MySQL and Redis. The product's code knows of none of this.
 */
public final class Rig implements AutoCloseable {
    private final Map<String, List<FaultProxy>> links = new HashMap<>();
    private final Map<String, FaultProxy> databaseLinks = new HashMap<>();
    private final Map<String, WallClock> clocks = new HashMap<>();
    private final List<URI> gateways = new ArrayList<>();
    private final List<InetSocketAddress> terminalPorts = new ArrayList<>();
    private final Path directory;
    private Stack stack;

    /**
     * @param directory for the clocks' files
     */
    public Rig(Stack stack, Path directory) {
        this.stack = stack;
        this.directory = directory;
        for (Instance gateway : stack.instances(Service.GATEWAY)) {
            gateways.add(URI.create("http://" + link(gateway, gateway.port()).address()));
        }
        for (int n = 1; n <= stack.plan().instances(Service.JT808_GATEWAY); n++) {
            FaultProxy proxy =
                    link(
                            stack.instance(Service.JT808_GATEWAY, n),
                            stack.plan().ports().terminals(n));
            terminalPorts.add(new InetSocketAddress(Loopback.ADDRESS, proxy.port()));
        }
    }

    /** Takes effect at the next {@code up} of {@link #stack()}. */
    public Instance wire(Service service, int number) {
        Instance instance = stack.instance(service, number);
        var clock = new WallClock(directory.resolve(instance.name() + ".clock"));
        clocks.put(instance.name(), clock);
        var settings = new HashMap<>(clock.environment());
        if (service != Service.GATEWAY) {
            FaultProxy database = link(instance, stack.mysql().port());
            databaseLinks.put(instance.name(), database);
            settings.put(
                    "SPRING_DATASOURCE_URL", stack.schema(service).through(database).jdbcUrl());
            settings.put(
                    "SPRING_DATA_REDIS_PORT",
                    Integer.toString(link(instance, stack.redis().port()).port()));
        }
        settings.forEach((name, value) ->
                stack =
                        stack.with(
                                (Plan plan) -> plan.withEnvironment(service, number, name, value)));
        return stack.instance(service, number);
    }

    public Stack stack() {
        return stack;
    }

    public WallClock clock(Instance wired) {
        return requireNonNull(clocks.get(wired.name()));
    }

    FaultProxy databaseLink(Instance wired) {
        return requireNonNull(databaseLinks.get(wired.name()));
    }

    /** Every proxy that leads to or from an instance. */
    List<FaultProxy> links(Instance instance) {
        return requireNonNull(links.get(instance.name()));
    }

    List<URI> gateways() {
        return gateways;
    }

    List<InetSocketAddress> terminalPorts() {
        return terminalPorts;
    }

    @Override
    public void close() {
        links.values().forEach(proxies -> proxies.forEach(FaultProxy::close));
        clocks.values().forEach(WallClock::close);
    }

    private FaultProxy link(Instance instance, int port) {
        FaultProxy proxy = FaultProxy.to(port);
        links.computeIfAbsent(instance.name(), _ -> new ArrayList<>()).add(proxy);
        return proxy;
    }
}
