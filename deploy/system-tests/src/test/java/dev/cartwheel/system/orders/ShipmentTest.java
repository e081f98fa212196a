package dev.cartwheel.system.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.events.TopicNames;
import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.Route;
import dev.cartwheel.jt808.simulator.SimulatedFleet;
import dev.cartwheel.jt808.simulator.SimulatedTerminal;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.jt808.Provisioning;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.servers.Loopback;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ShipmentTest extends ShopTest {
    private static final AtomicLong NUMBERS = new AtomicLong(15_400_000_000L);
    private static final Route.Waypoint DEPOT = new Route.Waypoint(39.905, 116.404);
    private static final Route.Waypoint DOOR = new Route.Waypoint(39.915, 116.404);
    private static final Map<String, Object> AT_DOOR =
            Map.of("latitude", DOOR.latitude(), "longitude", DOOR.longitude());
    private static final Map<String, String> BY_POST =
            Map.of("carrier", "顺丰", "trackingNumber", "SF1");

    private SimulatedFleet fleet;
    private SimulatedTerminal van;
    private SimulatedTerminal otherVan;

    @BeforeEach
    void parkTwoVans() {
        Plan plan =
                Plan.forGateway(
                                new InetSocketAddress(
                                        Loopback.ADDRESS, stack.plan().ports().terminals()))
                        .firstNumber(NUMBERS.addAndGet(2))
                        .terminals(2)
                        .reportEvery(Duration.ofMillis(200))
                        .routes(_ -> Route.through(0, DEPOT));
        Provisioning.ensure(operator, plan.numbers(), null);
        fleet = plan.start();
        van = fleet.terminals().getFirst();
        otherVan = fleet.terminals().getLast();
    }

    @AfterEach
    void switchThemOff() {
        fleet.close();
    }

    private String paid(Map<String, Object> coordinates) {
        var shipTo = new HashMap<String, Object>(Api.SHIP_TO);
        shipTo.putAll(coordinates);
        String id =
                place(customer.waiting(30), orderBody("shipTo", shipTo)).as(Api.Order.class).id();
        pay(id, "p", PRICE).successful();
        awaitStatus(id, "PAID");
        return id;
    }

    private Reply ship(String id, Object body) {
        return backEnd.post("/orders/" + id + "/shipment", body);
    }

    private JsonNode shipOn(SimulatedTerminal vehicle, String id) {
        return ship(id, Map.of("terminal", "0" + vehicle.number())).successful().json();
    }

    private JsonNode tracking(String id, String query) {
        return customer.get("/orders/" + id + "/tracking" + query).successful().json();
    }

    private JsonNode awaitState(String id, String state) {
        return awaitState(id, "", state);
    }

    /** Each instance keeps a position for half a second, so one answer says nothing of the next. */
    private JsonNode awaitState(String id, String query, String state) {
        return await().until(
                        () -> tracking(id, query),
                        tracking -> tracking.path("state").asString().equals(state));
    }

    private void assertHidden(String id, String state) {
        JsonNode tracking = tracking(id, "");
        assertThat(tracking.path("state").asString()).isEqualTo(state);
        assertShowsNoVan(tracking);
    }

    private static void assertShowsNoVan(JsonNode tracking) {
        assertThat(tracking.propertyNames()).doesNotContain("position", "distanceM", "terminal");
    }

    /** Returns once the position is stored, and so any crossing. */
    private void moveTo(SimulatedTerminal vehicle, Route.Waypoint place) {
        vehicle.follow(Route.through(0, place));
        await().until(() ->
                operator.get("/terminals/" + vehicle.number())
                                .json()
                                .at("/position/latitude")
                                .asDouble()
                        == place.latitude());
    }

    private static List<String> typesFor(String id, Broker events) {
        return events.records().stream()
                .filter(record -> id.equals(new String(record.key(), UTF_8)))
                .map(record -> Broker.header(record, "ce_type"))
                .filter(type -> type.matches("order.(shipped|arrived|delivered)"))
                .toList();
    }

    @Test
    void onlyItsCustomerSeesTheVanAndOnlyUntilItArrives() throws Exception {
        try (var orderEvents = new Broker(stack, TopicNames.ORDER_EVENTS);
                var fleetEvents = new Broker(stack, TopicNames.FLEET_EVENTS)) {
            // The door, as a Chinese map gives it.
            String id =
                    paid(Map.of("latitude", 39.916404, "longitude", 116.410244, "datum", "GCJ-02"));
            String path = "/orders/" + id;
            assertThat(read(id).at("/shipTo/longitude").asDouble())
                    .isCloseTo(DOOR.longitude(), within(2e-6));
            assertThat(
                            customer.get(path + "?datum=GCJ-02")
                                    .json()
                                    .at("/shipTo/longitude")
                                    .asDouble())
                    .isCloseTo(116.410244, within(2e-6));
            assertHidden(id, "NOT_SHIPPED");

            JsonNode shipped = shipOn(van, id);
            assertThat(shipped.path("status").asString()).isEqualTo("SHIPPED");
            assertThat(shipOn(van, id).path("shipment")).isEqualTo(shipped.path("shipment"));
            JsonNode seen = awaitState(id, "EN_ROUTE");
            assertThat(seen.path("distanceM").asInt()).isEqualTo(1112);
            assertThat(seen.at("/position/longitude").asDouble()).isEqualTo(DEPOT.longitude());
            assertThat(seen + customer.get(path).body()).doesNotContain(van.number(), "alarm");
            JsonNode onMap = awaitState(id, "?datum=GCJ-02", "EN_ROUTE");
            assertThat(onMap.at("/position/longitude").asDouble())
                    .isCloseTo(116.41024, within(2e-5));
            assertThat(onMap.path("distanceM")).isEqualTo(seen.path("distanceM"));

            assertThat(backEnd.get(path + "/tracking").json().path("terminal").asString())
                    .isEqualTo(van.number());
            assertProblem(someone().get(path + "/tracking"), 404, "not-found");
            assertProblem(
                    backEnd.with("On-Behalf-Of", "another").get(path + "/tracking"),
                    404,
                    "not-found");
            assertProblem(someone().post(path + "/delivery", ""), 404, "not-found");
            assertProblem(customer.post(path + "/cancellation", ""), 409, "already-shipped");

            moveTo(van, DOOR);
            assertThat(awaitState(id, "ARRIVED").has("arrivedAt")).isTrue();
            assertHidden(id, "ARRIVED");
            assertThat(read(id).path("status").asString()).isEqualTo("SHIPPED");
            await().until(() -> operator.get("/geofences/order-" + id).status() == 404);
            fleetEvents.republish(fleetEvents.records());
            fleetEvents.awaitConsumedBy("order-arrivals");

            customer.post(path + "/delivery", "").successful();
            assertThat(
                            customer.post(path + "/delivery", "")
                                    .json()
                                    .path("timeline")
                                    .findValuesAsString("status"))
                    .containsExactly("PENDING", "RESERVED", "PAID", "SHIPPED", "DELIVERED");
            assertHidden(id, "DELIVERED");
            assertProblem(ship(id, BY_POST), 409, "already-delivered");
            await().pollInSameThread()
                    .untilAsserted(() ->
                            assertThat(typesFor(id, orderEvents))
                                    .containsExactly(
                                            "order.shipped", "order.arrived", "order.delivered"));
            awaitStock(0, 1);
        }
    }

    @Test
    void noVanIsShownWithoutCoordinatesOrAfterTheTimeLimit() {
        String nowhere = paid(Map.of());
        String old = paid(AT_DOOR);
        shipOn(van, nowhere);
        shipOn(van, old);
        awaitState(old, "EN_ROUTE");
        assertHidden(nowhere, "NOT_TRACKED");

        execute(
                "UPDATE cartwheel_orders.orders SET shipment = JSON_SET(shipment, '$.shippedAt', '%s') WHERE id = %s"
                        .formatted(Instant.now().minus(Duration.ofHours(12)), old));
        shipOn(van, old);
        assertHidden(old, "NOT_TRACKED");
    }

    @Test
    void onlyTheVanThatHasTheParcelNowCanArrive() throws Exception {
        try (var fleetEvents = new Broker(stack, TopicNames.FLEET_EVENTS)) {
            String id = paid(AT_DOOR);
            moveTo(otherVan, DOOR);
            moveTo(otherVan, DEPOT);
            shipOn(van, id);
            moveTo(van, DOOR);
            awaitState(id, "ARRIVED");

            shipOn(otherVan, id);
            await().until(() ->
                    operator.get("/geofences/order-" + id)
                            .json()
                            .path("terminal")
                            .asString()
                            .equals(otherVan.number()));
            fleetEvents.republish(fleetEvents.records());
            fleetEvents.awaitConsumedBy("order-arrivals");
            assertThat(awaitState(id, "EN_ROUTE").path("distanceM").asInt()).isEqualTo(1112);

            assertThat(ship(id, BY_POST).json().at("/shipment/carrier").asString()).isEqualTo("顺丰");
            assertHidden(id, "WITH_CARRIER");
            await().until(() -> operator.get("/geofences/order-" + id).status() == 404);
        }
    }

    @Test
    void withTheTerminalGatewayDownOrdersShipAndArriveOnceItIsBack() {
        String early = paid(AT_DOOR);
        String late = paid(AT_DOOR);
        String fence = "depot-" + otherVan.number();
        operator.put(
                        "/geofences/" + fence,
                        Map.of(
                                "terminal",
                                otherVan.number(),
                                "circle",
                                Map.of("center", DEPOT, "radiusM", 100)))
                .successful();
        Callable<List<String>> crossings =
                () ->
                        operator.get("/geofence-events?geofence=" + fence)
                                .json()
                                .findValuesAsString("change");
        await().until(crossings, List.of("ENTERED")::equals);
        shipOn(van, early);
        awaitState(early, "EN_ROUTE");

        stack.instance(Service.JT808_GATEWAY, 1).kill();
        awaitState(early, "NO_SIGNAL");
        shipOn(van, late);
        assertShowsNoVan(awaitState(late, "NO_SIGNAL"));
        van.follow(Route.through(0, DOOR));
        stack.up(_ -> {});

        awaitState(early, "ARRIVED");
        awaitState(late, "ARRIVED");
        moveTo(otherVan, new Route.Waypoint(39.9051, DEPOT.longitude()));
        moveTo(otherVan, DOOR);
        await().until(crossings, List.of("LEFT", "ENTERED")::equals);
    }

    @Test
    void aFenceWhoseRequestWasLostIsAskedForAgainAndFindsTheArrival() {
        String id = paid(AT_DOOR);
        shipOn(van, id);
        String fence = "order-" + id;
        await().until(() -> operator.get("/geofences/" + fence).isSuccess());
        // As if the request had never come.
        execute(
                "UPDATE cartwheel_fleet.geofence SET definition = NULL, version = 0, revision = (SELECT latest + 1 FROM cartwheel_fleet.geofence_revision) WHERE id = '"
                        + fence
                        + "'");
        execute("UPDATE cartwheel_fleet.geofence_revision SET latest = latest + 1");
        String timers =
                "SELECT COUNT(*) FROM cartwheel_orders.orders WHERE confirmed AND due_at IS NOT NULL AND id = "
                        + id;
        await().until(() -> number(timers) == 1);
        moveTo(van, DOOR);

        execute(
                "UPDATE cartwheel_orders.orders SET due_at = created_at WHERE due_at IS NOT NULL AND id = "
                        + id);

        awaitState(id, "ARRIVED");
        assertThat(number(timers)).isZero();
    }

    @Test
    void whatCannotBeShippedIsRefused() {
        String id = paid(AT_DOOR);
        assertProblem(ship(reserved(1), BY_POST), 409, "not-paid");
        assertProblem(customer.post("/orders/" + id + "/delivery", ""), 409, "not-shipped");
        assertProblem(customer.post("/orders/" + id + "/shipment", BY_POST), 403, "forbidden");
        assertProblem(ship(id, Map.of("terminal", "404")), 422, "unknown-terminal");
        for (Map<String, String> body :
                List.<Map<String, String>>of(
                        Map.of(),
                        Map.of("terminal", "../x"),
                        Map.of("carrier", "SF"),
                        Map.of("terminal", van.number(), "carrier", "SF"))) {
            assertProblem(ship(id, body), 400, "invalid-request");
        }
        assertProblem(
                place(
                        customer,
                        orderBody(
                                "shipTo",
                                Map.of(
                                        "name",
                                        "A",
                                        "address",
                                        "B",
                                        "latitude",
                                        1,
                                        "longitude",
                                        1,
                                        "datum",
                                        "BD-09"))),
                400,
                "invalid-request");
        assertThat(read(id).path("status").asString()).isEqualTo("PAID");
    }
}
