package dev.cartwheel.jt808;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.auth.Role;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.geo.Datum;
import dev.cartwheel.geo.Place;
import dev.cartwheel.jt808.fleet.fence.FenceExpiry;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationBatch;
import dev.cartwheel.servers.TestServers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.springframework.context.SmartLifecycle;
import tools.jackson.databind.JsonNode;

class FenceTest extends GatewayTest {
    private static final AtomicInteger PLACES = new AtomicInteger();

    /** Each test has a town of its own. */
    private final Drive drive = new Drive(new Place(35, 100 + PLACES.incrementAndGet()), ago(3600));

    private final String id = "fence-" + number;
    private final String path = "/geofences/" + id;

    /** Round the origin, with a radius of 200 m. */
    private String circle(String more) {
        return "{circle:{center:%s,radiusM:200}%s}".formatted(point(drive.origin), more);
    }

    private String ownCircleSince(Instant start) {
        return circle(",terminal:'0%s',startsAt:'%s'".formatted(number, start));
    }

    private static String point(Place place) {
        return "{latitude:" + place.latitude() + ",longitude:" + place.longitude() + "}";
    }

    /** Once the track has so many positions, whatever they cause has been committed. */
    private List<String> changesAfter(int positions) {
        track(number, positions);
        return crossings().findValuesAsString("change").reversed();
    }

    private JsonNode crossings() {
        return API.get("/geofence-events?geofence=" + id + "&terminal=" + number)
                .ok()
                .path("items");
    }

    private static void send(List<ProducerRecord<String, String>> records) {
        try (var producer =
                new KafkaProducer<>(
                        Map.<String, Object>of(
                                "bootstrap.servers", TestServers.kafka().bootstrap()),
                        new StringSerializer(),
                        new StringSerializer())) {
            var sent = records.stream().map(producer::send).toList();
            producer.flush();
            assertThat(sent).allSatisfy(result -> assertThat(result).succeedsWithin(Duration.ZERO));
        }
    }

    private ProducerRecord<String, String> request(String type, String value) {
        var record =
                new ProducerRecord<>(TopicNames.FLEET_REQUESTS, id, Api.json(value).toString());
        record.headers()
                .add("ce_type", type.getBytes(UTF_8))
                .add("ce_schemaversion", "1".getBytes(UTF_8));
        return record;
    }

    private ProducerRecord<String, String> requested(int version, String fence) {
        return request(
                "geofence.requested",
                "{id:'%s',version:%d,fence:%s}".formatted(id, version, fence));
    }

    @Test
    void jitterAtTheEdgeAndReportsWithNoFixCrossNothing() {
        assertThat(API.put(path, circle("")).status()).isEqualTo(201);
        Device device = online();
        device.report(drive.at(900, 30), drive.withNoFix(0), drive.at(210, 30));
        assertThat(changesAfter(3)).isEmpty();

        Location entering = drive.at(195, 30);
        device.report(entering);
        device.report(drive.through(215, 185, 245, 190, 230));
        device.report(drive.withNoFix(5000));
        assertThat(changesAfter(10)).containsExactly("ENTERED");
        assertThat(crossings().at("/0/at").asString()).isEqualTo(entering.time().toString());

        device.report(drive.through(255, 205, 260, 0));
        assertThat(changesAfter(14)).containsExactly("ENTERED", "LEFT", "ENTERED");
        await().untilAsserted(() ->
                assertThat(published(TopicNames.FLEET_EVENTS, number))
                        .filteredOn(record -> record.value().contains(id))
                        .extracting(record -> Api.json(record.value()))
                        .containsExactly(
                                crossings().get(2), crossings().get(1), crossings().get(0)));
    }

    @Test
    void anotherInstanceGoesOnWhereTheFirstStoppedAndRedeliveryRepeatsNothing() {
        API.put(path, circle("")).ok();
        Device device = online();
        device.report(drive.through(900, 0, 900, 0));
        assertThat(changesAfter(4)).containsExactly("ENTERED", "LEFT", "ENTERED");

        closing(start("cartwheel.role=fleet"));
        SmartLifecycle firstConsumers = GATEWAY.getBean("consumers", SmartLifecycle.class);
        closing(firstConsumers::start);
        firstConsumers.stop();
        send(
                published(TopicNames.TERMINAL_MESSAGES, number).stream()
                        .map(record ->
                                new ProducerRecord<>(record.topic(), record.key(), record.value()))
                        .toList());
        device.report(drive.through(10, 900));
        assertThat(changesAfter(6)).containsExactly("ENTERED", "LEFT", "ENTERED", "LEFT");

        // A change made through the first instance binds the second at once.
        API.put(path, circle("").replace("radiusM:200", "radiusM:1000")).ok();
        device.report(drive.through(900));
        assertThat(changesAfter(7)).hasSize(5).endsWith("ENTERED");
    }

    @Test
    void aPolygonDrawnOnAChineseMapLiesWhereTheVehicleIs() {
        Place south = drive.place(0);
        // A chevron, whose bounding box holds places that it does not.
        List<Place> corners =
                List.of(
                        new Place(south.latitude(), south.longitude() - 0.002), drive.place(300),
                        new Place(south.latitude(), south.longitude() + 0.002), drive.place(200));
        List<Place> onMap = corners.stream().map(Datum.GCJ02::fromWgs84).toList();
        API.put(
                        path,
                        "{name:'<b>西湖</b>',datum:'GCJ-02',marginM:20,polygon:"
                                + onMap.stream().map(FenceTest::point).toList()
                                + "}")
                .ok();

        Device device = online();
        device.report(drive.through(100, 190));
        assertThat(changesAfter(2)).isEmpty();
        device.report(drive.through(250, 315));
        assertThat(changesAfter(4)).containsExactly("ENTERED");
        device.report(drive.through(325));
        assertThat(changesAfter(5)).containsExactly("ENTERED", "LEFT");

        JsonNode stored = API.get(path).ok();
        assertThat(stored.path("name").asString()).isEqualTo("<b>西湖</b>");
        assertThat(stored.at("/polygon/1/longitude").asDouble())
                .isCloseTo(south.longitude(), within(2e-6));
        JsonNode converted = API.get(path + "?datum=gcj02").ok();
        assertThat(converted.at("/polygon/1/longitude").asDouble())
                .isCloseTo(onMap.get(1).longitude(), within(2e-6));
        assertThat(API.put(path, converted.toString()).ok().at("/polygon/1/longitude").asDouble())
                .isCloseTo(south.longitude(), within(2e-6));
        assertThat(
                        API.get("/terminals/" + number + "?datum=GCJ-02")
                                .ok()
                                .at("/position/latitude")
                                .asDouble())
                .isEqualTo(Datum.GCJ02.fromWgs84(drive.place(325)).latitude());
        assertThat(API.get(path + "?datum=BD-09").refused(400)).containsExactly("datum");
        assertThat(API.put(path + "?datum=GCJ-02", circle("")).refused(400))
                .containsExactly("datum");
    }

    @Test
    void aCircleReachesAcrossThe180thMeridian() {
        API.put(path, "{circle:{center:{latitude:10,longitude:-179.9995},radiusM:200}}").ok();
        online().report(new Drive(new Place(10, 179.9995), ago(60)).at(0, 0));
        assertThat(changesAfter(1)).containsExactly("ENTERED");
    }

    @Test
    void aFenceForOneTerminalFindsTheVisitThatCameBeforeItButNoneBeforeItsStart() {
        Device device = online();
        device.report(drive.through(0, 900));
        Location shipped = drive.at(800, 30);
        device.report(shipped);
        device.report(drive.through(0, 900, 100));
        track(number, 6);

        API.put(path, ownCircleSince(shipped.time())).ok();
        assertThat(changesAfter(6)).containsExactly("ENTERED", "LEFT", "ENTERED");

        assertThat(API.put(path, ownCircleSince(shipped.time())).status()).isEqualTo(200);
        String other = newNumber();
        online(other, Version.V2013, PORT).report(drive.through(0));
        track(other, 1);
        device.report(drive.through(0));
        assertThat(changesAfter(7)).hasSize(3);
        assertThat(API.get("/geofence-events?geofence=" + id).ok().findValuesAsString("terminal"))
                .containsOnly(number);
        assertThat(API.get("/geofences?terminal=" + number).ok().findValuesAsString("id"))
                .containsExactly(id);
    }

    @Test
    void aVisitMadeOutOfCoverageIsFoundOnceInTheBacklog() {
        Device device = online();
        API.put(path, ownCircleSince(ago(3600))).ok();
        device.report(drive.through(900));
        Location[] unseenVisit = drive.through(600, 100, 0, 400);
        device.report(drive.through(900));
        Location[] startOfSeenVisit = drive.through(500, 150);
        device.report(drive.through(0));
        assertThat(changesAfter(3)).containsExactly("ENTERED");

        device.report(new LocationBatch(1, List.of(unseenVisit).subList(2, 4)));
        track(number, 5);
        device.report(
                new LocationBatch(1, List.of(unseenVisit)),
                new LocationBatch(1, List.of(startOfSeenVisit)));
        assertThat(changesAfter(9)).containsExactly("ENTERED", "ENTERED", "LEFT");
        assertThat(crossings().findValuesAsString("late")).containsExactly("true", "true", "false");
        assertThat(crossings().at("/0/at").asString()).isEqualTo(unseenVisit[3].time().toString());
    }

    @Test
    void aBacklogThatEndsInsideEntersAndTheNextFixLeaves() {
        Device device = online();
        API.put(path, ownCircleSince(ago(3600))).ok();
        Location[] unseen = drive.through(600, 0);
        device.report(drive.withNoFix(0));

        device.report(new LocationBatch(1, List.of(unseen)));
        assertThat(changesAfter(3)).containsExactly("ENTERED");

        device.report(drive.through(900));
        assertThat(changesAfter(4)).containsExactly("ENTERED", "LEFT");
    }

    @Test
    void aNewFenceFindsTheVisitOfATerminalWhoseClockIsFast() {
        Instant shipped = ago(5);
        online().report(new Drive(drive.origin, Instant.now().plusSeconds(600)).through(0, 900));
        track(number, 2);

        API.put(path, ownCircleSince(shipped)).ok();

        assertThat(changesAfter(2)).containsExactlyInAnyOrder("ENTERED", "LEFT");
    }

    @Test
    void aDeletedFenceIsSilentAndItsSuccessorStartsAfresh() {
        API.put(path, circle("")).ok();
        Device device = online();
        device.report(drive.through(0));
        track(number, 1);
        assertThat(API.delete(path).status()).isEqualTo(204);
        assertThat(List.of(API.get(path).status(), API.delete(path).status())).containsOnly(404);

        assertThat(API.put(path, circle("")).status()).isEqualTo(201);
        device.report(drive.through(0));
        assertThat(changesAfter(2)).containsExactly("ENTERED", "ENTERED");

        API.delete(path);
        device.report(drive.through(900, 0));
        assertThat(changesAfter(4)).hasSize(2);
    }

    @Test
    void anEndedFenceGoesEvenFromAnInstanceThatMissedItsDeletion() {
        API.put(path, circle(",endsAt:'" + ago(0) + "'")).ok();
        Device device = online();
        device.report(drive.through(900));
        track(number, 1);

        FenceExpiry expiry = GATEWAY.getBean(FenceExpiry.class);
        expiry.run(Instant.now().plus(Duration.ofHours(23)));
        API.get(path).ok();
        expiry.run(Instant.now().plus(Duration.ofHours(25)));
        assertThat(API.get(path).status()).isEqualTo(404);
        expiry.run(Instant.now().plus(Duration.ofDays(9)));
        assertThat(SQL.queryForList("SELECT id FROM geofence WHERE id = ?", id)).isEmpty();

        device.report(drive.through(0));
        assertThat(changesAfter(2)).isEmpty();
    }

    @Test
    void ofRequestsThroughKafkaTheHighestVersionWinsAndABadOneIsADeadLetter() {
        send(List.of(requested(2, circle(",name:'second'"))));
        await().until(() -> API.get(path).status() == 200);
        online().report(drive.through(0));
        track(number, 1);
        assertThat(crossings().findValuesAsString("version")).containsExactly("2");

        send(
                List.of(
                        request("geofence.withdrawn", "{id:'%s',version:4}".formatted(id)),
                        requested(3, circle("")),
                        requested(5, "{name:'no shape'}"),
                        requested(6, circle(",terminal:'404'"))));
        String letters = "/admin/jt808-gateway/dead-letters";
        await().untilAsserted(() ->
                assertThat(API.get(letters).text())
                        .contains("or polygon is required", "is not provisioned"));
        assertThat(API.get(path).status()).isEqualTo(404);
        API.get(letters)
                .ok()
                .path("items")
                .forEach(letter -> API.delete(letters + "/" + letter.path("id").asString()));
    }

    @Test
    void badFencesAreRefusedByField() {
        assertThat(
                        API.put(
                                        path,
                                        "{circle:{center:{latitude:91},radiusM:0},marginM:-1,speedLimitKmh:1,terminal:'x'}")
                                .refused(400))
                .containsExactlyInAnyOrder(
                        "circle.center.latitude",
                        "circle.center.longitude",
                        "circle.radiusM",
                        "marginM",
                        "speedLimitKmh",
                        "terminal");
        assertThat(API.put(path, "{polygon:[null,{},{latitude:1,longitude:1}]}").refused(400))
                .contains("polygon[0]", "polygon[1].latitude");
        for (List<Place> corners :
                List.of(
                        List.of(new Place(0, 0), new Place(1, 1)),
                        List.of(new Place(0, 0), new Place(0, 1), new Place(0, 2)),
                        List.of(new Place(0, 0), new Place(1, 1), new Place(1, 0), new Place(0, 1)),
                        List.of(new Place(0, 179), new Place(1, -179), new Place(1, 179)))) {
            assertThat(
                            API.put(
                                            path,
                                            "{polygon:"
                                                    + corners.stream()
                                                            .map(FenceTest::point)
                                                            .toList()
                                                    + "}")
                                    .refused(400))
                    .containsExactly("polygon");
        }
        assertThat(API.put(path, circle(",terminal:'404'")).refused(422))
                .containsExactly("terminal");
        assertThat(API.put("/geofences/-", circle("")).refused(400)).containsExactly("id");
        assertThat(API.get("/geofence-events", "Authorization", API.bearer(Role.SERVICE)).status())
                .isEqualTo(403);
        assertThat(API.get(path).status()).isEqualTo(404);
    }

    @Test
    void aSpellOfOverspeedIsOneEntryUnderTheLowestLimitThatApplies() {
        API.put(path, circle(",speedLimitKmh:30")).ok();
        Device device = online();
        device.report(
                drive.at(2000, 120),
                drive.withNoFix(0),
                drive.at(100, 35),
                drive.at(50, 29),
                drive.at(0, 52.5));
        Location slowed = drive.at(0, 20);
        Location lastBeforeSilence = drive.at(2000, 130);
        drive.pause(Duration.ofMinutes(6));
        device.report(slowed, lastBeforeSilence, drive.at(9000, 125));
        track(number, 8);

        JsonNode spells = API.get("/overspeeds?terminal=" + number).ok().path("items");
        assertThat(spells.findValuesAsString("limitKmh")).containsExactly("120", "120", "30");
        assertThat(spells.findValuesAsString("peakKmh")).containsExactly("125.0", "130.0", "52.5");
        assertThat(spells.findValuesAsString("geofence")).containsExactly(id);
        assertThat(spells.findValuesAsString("endedAt"))
                .containsExactly(lastBeforeSilence.time().toString(), slowed.time().toString());
        await().untilAsserted(() ->
                assertThat(published(TopicNames.FLEET_EVENTS, number))
                        .extracting(record ->
                                new String(record.headers().lastHeader("ce_type").value(), UTF_8))
                        .filteredOn(type -> type.contains("overspeed"))
                        .extracting(type -> type.replace("terminal.overspeed-", ""))
                        .containsExactly("started", "ended", "started", "ended", "started"));
    }
}
