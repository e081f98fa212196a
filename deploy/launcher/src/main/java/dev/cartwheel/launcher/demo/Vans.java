package dev.cartwheel.launcher.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Alarm;
import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.SimulatedFleet;
import dev.cartwheel.jt808.simulator.SimulatedTerminal;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.jt808.Provisioning;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Wait;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/**
 * Simulated vans drive out; one calls for help, and the dispatcher answers and asks for a photo.
 */
public final class Vans {
    private static final int VANS = 30;
    private static final int REPORTS_EACH = 20;
    private static final long FIRST_NUMBER = 19_900_000_001L;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Stack stack;
    private final Api operator;

    public Vans(Stack stack) {
        this.stack = stack;
        this.operator = stack.operator();
    }

    public void play() {
        var gateway =
                new InetSocketAddress(stack.gateway().getHost(), stack.plan().ports().terminals());
        Plan plan =
                Plan.forGateway(gateway)
                        .firstNumber(FIRST_NUMBER)
                        .terminals(VANS)
                        .versions(Version.values())
                        .reportEvery(Duration.ofMillis(200));
        System.out.printf(
                "%nSending out %d vans with JT/T 808 terminals of 2011, 2013 and 2019%n", VANS);
        Provisioning.ensure(operator, plan.numbers(), null);
        try (SimulatedFleet fleet = plan.start()) {
            await(
                    "the vans to report",
                    () ->
                            fleet.totals().online() == VANS
                                    && fleet.totals().acknowledged() >= VANS * REPORTS_EACH);
            System.out.printf(
                    "  %,d reports acknowledged, each once Kafka had it%n",
                    fleet.totals().acknowledged());
            emergency(fleet.terminals().getLast());
        }
    }

    private void emergency(SimulatedTerminal van) {
        String path = "/terminals/" + van.number();
        van.raise(Alarm.EMERGENCY);
        JsonNode alarm = newItem(path + "/alarms?acknowledged=false", MissingNode.getInstance());
        System.out.printf(
                "  Van %s pressed its emergency button at %s, %s%n",
                van.number(), alarm.path("latitude"), alarm.path("longitude"));
        JsonNode acknowledged =
                operator.post(
                                path + "/alarms/" + alarm.path("id").asText() + "/acknowledgement",
                                Map.of())
                        .successful()
                        .json();
        JsonNode confirmation =
                operator.waiting(30)
                        .get(path + "/commands/" + acknowledged.path("commandId").asText())
                        .successful()
                        .json();
        System.out.printf(
                "  Alarm acknowledged; the van was told: %s%n",
                confirmation.path("status").asText());

        JsonNode earlier = newest(path + "/photos?");
        operator.withKey(UUID.randomUUID().toString())
                .post(
                        path + "/commands",
                        Map.of("messageId", "0x8801", "body", Map.of("channel", 1)))
                .successful();
        JsonNode photo = newItem(path + "/photos?", earlier);
        System.out.printf(
                "  Asked for a photo: %,d bytes at %s%n  Its track is at /api/v1%s/positions, also as GeoJSON, GPX and CSV%n",
                photo.path("size").asInt(), photo.path("href").asText(), path);
    }

    private JsonNode newItem(String list, JsonNode earlier) {
        await(list, () -> !newest(list).equals(earlier));
        return newest(list);
    }

    private JsonNode newest(String list) {
        return operator.get(list + "&limit=1").successful().json().at("/items/0");
    }

    private static void await(String what, BooleanSupplier condition) {
        if (!Wait.until(PATIENCE, condition)) throw new Failure("Gave up waiting for " + what);
    }
}
