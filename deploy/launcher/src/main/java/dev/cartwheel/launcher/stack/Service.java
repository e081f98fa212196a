package dev.cartwheel.launcher.stack;

import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Failure;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cartwheel's own programs. Add new ones at the end: the position decides the ports. */
public enum Service {
    GATEWAY("gateway", null, null),
    ORDER_SERVICE("order-service", "cartwheel_orders", "/orders?limit=1"),
    INVENTORY_SERVICE("inventory-service", "cartwheel_inventory", "/stock?limit=1"),
    JT808_GATEWAY("jt808-gateway/app", "cartwheel_fleet", "/terminals?limit=1"),
    SALE_SERVICE(ORDER_SERVICE, "/sales/is-it-routed"),
    FLEET_SERVICE(JT808_GATEWAY, "/terminals?limit=1");

    public static final int MAX_INSTANCES = 9;

    private final Service program;
    private final String module;
    private final @Nullable String schema;
    private final @Nullable String probe;

    /**
     * @param module the directory in which its jar is built
     * @param schema its MySQL schema, and the name of that schema's user
     * @param probe a cheap read that the gateway routes to it
     */
    Service(String module, @Nullable String schema, @Nullable String probe) {
        this.program = this;
        this.module = module;
        this.schema = schema;
        this.probe = probe;
    }

    /** One role of another service, run apart from it on the same jar and schema. */
    Service(Service program, String probe) {
        this.program = program;
        this.module = program.module;
        this.schema = program.schema;
        this.probe = probe;
    }

    public static Service named(String id) {
        List<String> ids = Arrays.stream(values()).map(Service::id).toList();
        if (ids.contains(id)) return values()[ids.indexOf(id)];
        throw new Failure(
                "'%s' is not a service. Services: %s".formatted(id, String.join(", ", ids)));
    }

    public static List<String> schemas() {
        return Arrays.stream(values()).flatMap(s -> s.schema().stream()).distinct().toList();
    }

    /** The name on the command line and in Nacos. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The name of one process: {@code order-service}, {@code order-service-2} and so on. */
    public String instanceName(int instance) {
        return instance == 1 ? id() : id() + "-" + instance;
    }

    /** The service whose jar it runs: itself, unless it is a role. */
    Service program() {
        return program;
    }

    Path jar() {
        return Checkout.products(module).resolve("cartwheel-" + program.id() + ".jar");
    }

    Optional<String> schema() {
        return Optional.ofNullable(schema);
    }

    Optional<String> probe() {
        return Optional.ofNullable(probe);
    }
}
