package dev.cartwheel.launcher.stack;

import static java.util.stream.Collectors.joining;

import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Nacos;
import dev.cartwheel.servers.Schema;
import dev.cartwheel.servers.SentinelDashboard;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The environment variables that tell services and users' clients where everything is. */
final class Wiring {
    private Wiring() {}

    static Map<String, String> forInstance(Stack stack, Service service, int number) {
        Plan plan = stack.plan();
        List<Integer> ports = plan.ports().of(service, number);
        var env = new HashMap<String, String>();
        env.put("SERVER_ADDRESS", Instance.boundAddress(service, plan).getHostAddress());
        env.put("SERVER_PORT", ports.get(0).toString());
        env.put("MANAGEMENT_SERVER_ADDRESS", Loopback.HOST);
        env.put("MANAGEMENT_SERVER_PORT", ports.get(1).toString());
        env.put("SPRING_CLOUD_INETUTILS_DEFAULTIPADDRESS", Loopback.HOST);
        // Plain text for people; a service writes JSON unless told.
        env.put("LOGGING_STRUCTURED_FORMAT_CONSOLE", "");
        env.put("CARTWHEEL_AUTH_KEY", stack.key().encoded());
        if (service.schema().isPresent()) {
            Schema schema = stack.schema(service);
            env.put("SPRING_DATASOURCE_URL", schema.jdbcUrl());
            env.put("SPRING_DATASOURCE_USERNAME", schema.user());
            env.put("SPRING_DATASOURCE_PASSWORD", schema.password());
            env.put("SPRING_KAFKA_BOOTSTRAP_SERVERS", stack.kafka().bootstrap());
            env.put("SPRING_DATA_REDIS_HOST", Loopback.HOST);
            env.put("SPRING_DATA_REDIS_PORT", Integer.toString(stack.redis().port()));
            env.put("SPRING_DATA_REDIS_PASSWORD", stack.redis().password());
        }
        env.putAll(role(plan, service));
        if (service.program() == Service.ORDER_SERVICE) {
            env.put("CARTWHEEL_PAYMENT_SECRET", stack.paymentSecret());
        }
        if (service == Service.JT808_GATEWAY) {
            env.put("CARTWHEEL_TERMINALS_ADDRESS", plan.listen().getHostAddress());
            env.put("CARTWHEEL_TERMINALS_PORTS", Integer.toString(plan.ports().terminals(number)));
        }
        if (plan.has(Server.NACOS)) {
            env.put("CARTWHEEL_NACOS_ADDRESS", stack.nacos().address());
        } else {
            for (Service other : Service.values()) {
                boolean apiIsApart =
                        other == Service.JT808_GATEWAY && plan.has(Service.FLEET_SERVICE);
                env.put(
                        "CARTWHEEL_SERVICES_" + other.name().replace("_", ""),
                        stack.instances(apiIsApart ? Service.FLEET_SERVICE : other).stream()
                                .map(Daemon::address)
                                .collect(joining(",")));
            }
        }
        if (plan.has(Server.SENTINEL_DASHBOARD)) {
            env.put("CARTWHEEL_SENTINEL_DASHBOARD", stack.dashboard().address());
            env.put("CARTWHEEL_SENTINEL_PORT", ports.get(2).toString());
        }
        env.putAll(plan.environment(service, number));
        return env;
    }

    private static Map<String, String> role(Plan plan, Service service) {
        return switch (service) {
            case SALE_SERVICE -> Map.of("CARTWHEEL_ROLE", "sale");
            case FLEET_SERVICE -> Map.of("CARTWHEEL_ROLE", "fleet");
            case JT808_GATEWAY ->
                    plan.has(Service.FLEET_SERVICE) ? Map.of("CARTWHEEL_ROLE", "server") : Map.of();
            case GATEWAY ->
                    plan.has(Service.SALE_SERVICE)
                            ? Map.of("CARTWHEEL_SALESERVICE", Service.SALE_SERVICE.id())
                            : Map.of();
            case ORDER_SERVICE, INVENTORY_SERVICE -> Map.of();
        };
    }

    static Map<String, String> forClients(Stack stack) {
        var env = new LinkedHashMap<String, String>();
        env.put("GATEWAY_URL", stack.gateway().toString());
        env.put("TERMINAL_PORT", Integer.toString(stack.plan().ports().terminals()));
        env.put("PAYMENT_SECRET", stack.paymentSecret());
        env.put("KAFKA_BOOTSTRAP", stack.kafka().bootstrap());
        env.put("MYSQL_HOST", Loopback.HOST);
        env.put("MYSQL_PORT", Integer.toString(stack.mysql().port()));
        env.put("MYSQL_USER", stack.mysql().admin().user());
        env.put("MYSQL_PASSWORD", stack.mysql().admin().password());
        env.put("REDIS_HOST", Loopback.HOST);
        env.put("REDIS_PORT", Integer.toString(stack.redis().port()));
        env.put("REDIS_PASSWORD", stack.redis().password());
        env.put("NACOS_ADDRESS", stack.nacos().address());
        env.put("NACOS_CONSOLE_URL", "http://" + Loopback.HOST + ":" + stack.nacos().consolePort());
        env.put("NACOS_USER", Nacos.USER);
        env.put("NACOS_PASSWORD", stack.nacos().password());
        env.put("SENTINEL_DASHBOARD_URL", "http://" + stack.dashboard().address());
        env.put("SENTINEL_USER", SentinelDashboard.USER);
        env.put("SENTINEL_PASSWORD", stack.password(Server.SENTINEL_DASHBOARD.id()));
        return env;
    }
}
