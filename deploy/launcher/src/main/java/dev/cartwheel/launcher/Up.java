package dev.cartwheel.launcher;

import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Server;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "up",
        description = {
            "Start whatever is not running, and return once all is ready.",
            "Services whose code or settings have changed are restarted. Options hold until `down`."
        })
final class Up implements Runnable {
    @Option(names = "--scale", paramLabel = "NAME=N", description = "Run N instances of a service.")
    Map<String, Integer> scale = new LinkedHashMap<>();

    @Option(
            names = "--split",
            description = "Run sale-service and fleet-service as processes of their own.")
    boolean split;

    @Option(
            names = "--listen",
            paramLabel = "ADDR",
            description = "Open the API and the terminal port on this IP address, such as 0.0.0.0.")
    @Nullable String listen;

    @Override
    public void run() {
        Stack stack = Stack.fromEnvironment().with(this::applyOptions);
        stack.up(System.err::println);
        printAddresses(stack);
    }

    private Plan applyOptions(Plan remembered) {
        Plan plan = remembered.withOffsetFromEnvironment();
        if (split) plan = plan.split();
        for (var entry : scale.entrySet()) {
            plan = plan.withInstances(Service.named(entry.getKey()), entry.getValue());
        }
        return listen == null ? plan : plan.listeningOn(listen);
    }

    /** Names the passwords without showing them, as this output ends up in logs and screenshots. */
    static void printAddresses(Stack stack) {
        Map<String, String> env = stack.clientEnvironment();
        System.out.printf("%nCartwheel is up.%n");
        row("Console", stack.gateway() + "/console", "./cartwheel console prints a link");
        row("API", stack.gateway() + "/api/v1", "./cartwheel token --role operator --subject me");
        row("API reference", stack.gateway() + "/docs", "no sign-in");
        row(
                "Terminals",
                stack.gateway().getHost() + ":" + stack.plan().ports().terminals(),
                "JT/T 808 over TCP and UDP: ./cartwheel jt808 simulate");
        if (stack.plan().has(Server.NACOS)) {
            row(
                    "Nacos",
                    env.get("NACOS_CONSOLE_URL"),
                    env.get("NACOS_USER") + " / $NACOS_PASSWORD");
        }
        if (stack.plan().has(Server.SENTINEL_DASHBOARD)) {
            row(
                    "Sentinel",
                    env.get("SENTINEL_DASHBOARD_URL"),
                    env.get("SENTINEL_USER") + " / $SENTINEL_PASSWORD");
        }
        row("MySQL", stack.mysql().address(), env.get("MYSQL_USER") + " / $MYSQL_PASSWORD");
        row("Redis", stack.redis().address(), "$REDIS_PASSWORD");
        row("Kafka", stack.kafka().address(), "no sign-in");
        if (!stack.plan().listen().isLoopbackAddress()) {
            System.out.printf(
                    "The API and the terminal port listen on %s, without TLS.%n",
                    stack.plan().listen().getHostAddress());
        }
        System.out.println(
                "Passwords: ./cartwheel env    Logs: ./cartwheel logs    Stop: ./cartwheel down");
    }

    private static void row(String what, @Nullable String address, String signIn) {
        System.out.printf("  %-14s %-29s %s%n", what, address, signIn);
    }
}
