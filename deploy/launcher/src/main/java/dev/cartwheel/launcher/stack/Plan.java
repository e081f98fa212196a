package dev.cartwheel.launcher.stack;

import dev.cartwheel.servers.Disk;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Loopback;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/**
 * What a stack should run. Immutable. A home remembers its plan from {@code up} to {@code down}, so
 * that a later {@code up} restores the same stack.
 */
public final class Plan {
    private final Map<String, String> settings;

    private Plan(Map<String, String> settings) {
        this.settings = settings;
    }

    /** Every server and one instance of every service, on loopback, with no port offset. */
    public static Plan standard() {
        return new Plan(Map.of());
    }

    public Plan withOffset(int offset) {
        return with("offset", Integer.toString(new Ports(offset).offset()));
    }

    /** Takes an offset at which no other stack is running. */
    public Plan withFreePorts() {
        return withOffset(Ports.free().offset());
    }

    /** Takes the offset from {@code CARTWHEEL_PORT_OFFSET} if that is set. */
    public Plan withOffsetFromEnvironment() {
        String offset = System.getenv().getOrDefault("CARTWHEEL_PORT_OFFSET", "");
        return offset.isEmpty() ? this : withOffset(Ports.parse(offset).offset());
    }

    /** The IP address on which requests and terminals are taken. Nothing else leaves loopback. */
    public Plan listeningOn(String address) {
        try {
            String literal = address.equals("localhost") ? Loopback.HOST : address;
            return with("listen", InetAddress.ofLiteral(literal).getHostAddress());
        } catch (IllegalArgumentException e) {
            throw new Failure("'" + address + "' is not an IP address such as 0.0.0.0", e);
        }
    }

    /** Zero leaves the service out. */
    public Plan withInstances(Service service, int count) {
        if (count < 0 || count > Service.MAX_INSTANCES) {
            throw new Failure(
                    "%s can have 0 to %d instances, not %d"
                            .formatted(service.id(), Service.MAX_INSTANCES, count));
        }
        return with("instances." + service.id(), Integer.toString(count));
    }

    /** Gives flash sales, and the fleet's tracks and API, processes of their own. */
    public Plan split() {
        Plan plan = this;
        for (Service service : Service.values()) {
            if (service.program() != service && !has(service)) {
                plan = plan.withInstances(service, 1);
            }
        }
        return plan;
    }

    /** Without Nacos, services find each other by static addresses. */
    public Plan without(Server server) {
        return with("without." + server.id(), "true");
    }

    /**
     * Adds to or overrides the environment of all instances of a service. {@code
     * CARTWHEEL_JAVA_OPTIONS} adds options to their JVMs.
     */
    public Plan withEnvironment(Service service, String name, String value) {
        return with("environment." + service.id() + "." + name, value);
    }

    /** The same for one instance, counted from 1. */
    public Plan withEnvironment(Service service, int instance, String name, String value) {
        return with("environment." + service.id() + "#" + instance + "." + name, value);
    }

    /** Runs another jar in a service's place. Its libraries must be in {@code lib} beside it. */
    public Plan withJar(Service service, Path jar) {
        return with("jar." + service.id(), jar.toAbsolutePath().toString());
    }

    /** The services start more slowly and reach their full speed sooner, as deployed ones do. */
    public Plan optimisingEarly() {
        return with("optimise-early", "true");
    }

    boolean optimisesEarly() {
        return settings.containsKey("optimise-early");
    }

    public Ports ports() {
        return Ports.parse(settings.getOrDefault("offset", "0"));
    }

    public InetAddress listen() {
        return InetAddress.ofLiteral(settings.getOrDefault("listen", Loopback.HOST));
    }

    public int instances(Service service) {
        String standard = service.program() == service ? "1" : "0";
        return Integer.parseInt(settings.getOrDefault("instances." + service.id(), standard));
    }

    boolean has(Service service) {
        return instances(service) > 0;
    }

    public boolean has(Server server) {
        return !settings.containsKey("without." + server.id());
    }

    List<Server> servers() {
        return Arrays.stream(Server.values()).filter(this::has).toList();
    }

    Path jar(Service service) {
        String jar = settings.get("jar." + service.id());
        return jar == null ? service.jar() : Path.of(jar);
    }

    Map<String, String> environment(Service service, int instance) {
        var environment = new HashMap<String, String>();
        for (String scope : List.of(service.id(), service.id() + "#" + instance)) {
            String prefix = "environment." + scope + ".";
            settings.forEach((key, value) -> {
                if (key.startsWith(prefix)) {
                    environment.put(key.substring(prefix.length()), value);
                }
            });
        }
        return environment;
    }

    static Optional<Plan> read(Path file) {
        var properties = new Properties();
        try {
            properties.load(new StringReader(Files.readString(file)));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var settings = new HashMap<String, String>();
        properties.forEach((key, value) -> settings.put((String) key, (String) value));
        return Optional.of(new Plan(settings));
    }

    void write(Path file) throws IOException {
        var properties = new Properties();
        properties.putAll(settings);
        var text = new StringWriter();
        properties.store(text, "What the last `up` asked for. `down` deletes this file.");
        Disk.write(file, text.toString());
    }

    private Plan with(String key, String value) {
        var changed = new HashMap<>(settings);
        changed.put(key, value);
        return new Plan(changed);
    }
}
