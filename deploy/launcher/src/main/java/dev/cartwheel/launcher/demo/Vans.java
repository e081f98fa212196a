package dev.cartwheel.launcher.demo;

import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Alarm;
import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.Route;
import dev.cartwheel.jt808.simulator.SimulatedFleet;
import dev.cartwheel.jt808.simulator.SimulatedTerminal;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.jt808.Provisioning;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Wait;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Simulated vans deliver; one calls for help, and the dispatcher answers and asks for a photo. Then
 * they drive on by themselves.
 */
public final class Vans {
    private static final int VANS = Rounds.VANS;
    private static final Duration DRIVE_ON = Duration.ofHours(1);
    private static final long FIRST_NUMBER = 19_900_000_001L;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Stack stack;
    private final Shop shop;
    private final Api operator;

    public Vans(Stack stack, Shop shop) {
        this.shop = shop;
        this.stack = stack;
        this.operator = stack.operator();
    }

    public void play(List<FlashSale.Win> wins) {
        stack.stopVans();
        drawFences();
        var gateway =
                new InetSocketAddress(stack.gateway().getHost(), stack.plan().ports().terminals());
        Plan plan =
                Plan.forGateway(gateway)
                        .firstNumber(FIRST_NUMBER)
                        .terminals(VANS)
                        .versions(Version.values())
                        .routes(van -> Route.through(0, Rounds.garageOf(van)))
                        .reportEvery(Duration.ofSeconds(1));
        System.out.printf(
                "%nSending out %d vans with JT/T 808 terminals of 2011, 2013 and 2019%n", VANS);
        Provisioning.ensure(operator, plan.numbers(), null);
        try (SimulatedFleet fleet = plan.start()) {
            Wait.orFail(PATIENCE, "the vans to come online", () -> fleet.totals().online() == VANS);
            new Deliveries(shop, fleet.terminals()).play(wins);
            emergency(fleet.terminals().getLast());
        }
        stack.leaveVansDriving(
                "--to=" + gateway.getHostString() + ":" + gateway.getPort(),
                "--terminals=" + VANS,
                "--first-number=" + FIRST_NUMBER,
                "--interval=2",
                "--seconds=" + DRIVE_ON.toSeconds());
        System.out.printf(
                "  The vans drive on for %d minutes, or until: ./cartwheel stop demo-vans%n",
                DRIVE_ON.toMinutes());
    }

    /** Their rounds cross both, and they are too fast for the first. */
    private void drawFences() {
        var shore =
                List.of(
                        new Route.Waypoint(30.261, 120.152),
                        new Route.Waypoint(30.249, 120.159),
                        new Route.Waypoint(30.234, 120.148),
                        new Route.Waypoint(30.235, 120.133),
                        new Route.Waypoint(30.252, 120.130));
        operator.put(
                        "/geofences/demo-lake",
                        Map.of("name", "West Lake 西湖", "polygon", shore, "speedLimitKmh", 30))
                .successful();
        var depot = Map.of("center", new Route.Waypoint(30.262, 120.168), "radiusM", 400);
        operator.put("/geofences/demo-depot", Map.of("name", "Depot 仓库", "circle", depot))
                .successful();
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
                                path
                                        + "/alarms/"
                                        + alarm.path("id").asString()
                                        + "/acknowledgement",
                                Map.of())
                        .successful()
                        .json();
        JsonNode confirmation =
                operator.waiting(30)
                        .get(path + "/commands/" + acknowledged.path("commandId").asString())
                        .successful()
                        .json();
        System.out.printf(
                "  Alarm acknowledged; the van was told: %s%n",
                confirmation.path("status").asString());

        JsonNode earlier = newest(path + "/photos?");
        operator.withKey(UUID.randomUUID().toString())
                .post(
                        path + "/commands",
                        Map.of("messageId", "0x8801", "body", Map.of("channel", 1)))
                .successful();
        JsonNode photo = newItem(path + "/photos?", earlier);
        System.out.printf(
                "  Asked for a photo: %,d bytes at %s%n  Its track is at /api/v1%s/positions, also as GeoJSON, GPX and CSV%n",
                photo.path("size").asInt(), photo.path("href").asString(), path);
    }

    private JsonNode newItem(String list, JsonNode earlier) {
        Wait.orFail(PATIENCE, list, () -> !newest(list).equals(earlier));
        return newest(list);
    }

    private JsonNode newest(String list) {
        return operator.get(list + "&limit=1").successful().json().at("/items/0");
    }
}
