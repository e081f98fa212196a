package dev.cartwheel.jt808;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.events.TopicNames;
import dev.cartwheel.jt808.fleet.track.Tracks;
import dev.cartwheel.jt808.fleet.upkeep.Upkeep;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.location.Alarm;
import dev.cartwheel.jt808.protocol.location.Items;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.LocationMessage.ConfirmAlarm;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationBatch;
import dev.cartwheel.jt808.protocol.location.Status;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Heartbeat;
import dev.cartwheel.messaging.Sender;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

class TrackTest extends GatewayTest {
    private final String path = "/terminals/" + number;

    private String latestTime() {
        return terminal(number).at("/position/time").asString();
    }

    @Test
    void aPageIsReadWithoutSortingTheWholeTrack() {
        online().report(fix(ago(60), 0), fix(ago(50), 0));
        track(number, 2);
        Tracks tracks = GATEWAY.getBean(Tracks.class);
        Supplier<Object> sorted =
                () -> SQL.queryForMap("SHOW SESSION STATUS LIKE 'Sort_rows'").get("Value");

        GATEWAY.getBean(TransactionTemplate.class)
                .executeWithoutResult(_ -> {
                    Object before = sorted.get();
                    assertThat(tracks.sightings(number, ago(900_000), ago(0))).hasSize(2);
                    assertThat(sorted.get()).isEqualTo(before);
                });
    }

    @Test
    void aPositionIsStoredOnceWhicheverMessageRepeatsIt() {
        Device device = online();
        Location first = fix(ago(60), 0);
        var sameSecond =
                new Location(
                        0,
                        2,
                        30.26,
                        120.15,
                        0,
                        0,
                        0,
                        first.time(),
                        List.of(Items.SATELLITES.with(9)));
        device.report(first, first, sameSecond, new LocationBatch(1, List.of(first, sameSecond)));
        track(number, 2);
        API.put(path, "{plate:'A1',timeZone:'+09:00'}").ok();
        Instant last = ago(0);
        device.report(first, fix(last, 0));

        await().until(() ->
                API.get(path + "/positions")
                        .ok()
                        .findValuesAsString("time")
                        .contains(last.minusSeconds(3600).toString()));
        assertThat(track(number, 3).findValuesAsString("name")).containsExactly("satellites");
    }

    @Test
    void neitherABacklogNorAWildTimeNorALostFixDecidesTheLatestPosition() {
        Device device = online();
        Instant good = ago(600);
        device.report(
                fix(good, 0),
                fix(Instant.parse("2098-01-01T00:00:00Z"), 0),
                new LocationBatch(1, List.of(fix(ago(900), 0))),
                new Location(0, 0, 0, 0, 0, 0, 0, ago(590), List.of()),
                new Location(0, Status.FIXED.mask(), 0, 0, 0, 0, 0, ago(580), List.of()));
        JsonNode track = track(number, 5);
        assertThat(latestTime()).isEqualTo(good.toString());
        assertThat(track.findValues("latitude"))
                .map(JsonNode::toString)
                .containsExactly("30.25", "30.25", "null", "null", "30.25");
        assertThat(track.findValuesAsString("fixed"))
                .containsExactly("true", "true", "false", "false", "true");
        assertThat(track.at("/4/timeSuspect").asBoolean()).isTrue();

        device.report(fix(good.plusSeconds(1), 0));
        await().until(() -> latestTime().equals(good.plusSeconds(1).toString()));
    }

    @Test
    void aWildFirstReportGivesWayToTheNextBelievableOne() {
        Device device = online();
        device.report(
                fix(Instant.parse("2098-01-01T00:00:00Z"), 0),
                fix(Instant.parse("2097-01-01T00:00:00Z"), 0));
        await().until(() -> latestTime().startsWith("2097"));
        Instant good = ago(86_400);
        device.report(fix(good, 0));
        await().until(() -> latestTime().equals(good.toString()));
    }

    @Test
    void reportsThatDifferOnlyInAnInvalidTimeAreAllKept() {
        Device device = online();
        String start = "000000000000000301cd9410072957f0001401c8005a";
        device.report(
                new RawMessage(Location.ID, Bytes.ofHex(start + "000000083000")),
                new RawMessage(Location.ID, Bytes.ofHex(start + "000000083001")));
        assertThat(
                        items(path + "/positions?from=" + ago(60) + "&to=" + ago(-60), 2)
                                .findValues("time"))
                .map(JsonNode::toString)
                .containsOnly("null");
    }

    @Test
    void timeZoneAndDatumAreCorrected() {
        Device device = online();
        assertThat(
                        API.put(path, "{plate:'A1',timeZone:'UTC',datum:'gcj02'}")
                                .ok()
                                .path("datum")
                                .asString())
                .isEqualTo("GCJ-02");
        Instant time = ago(10);
        device.report(
                new Location(
                        0,
                        2,
                        39.916404,
                        116.410244,
                        0,
                        0,
                        0,
                        time.minus(Duration.ofHours(8)),
                        List.of()));
        device.report(
                new Location(
                        0,
                        14,
                        -33.5,
                        -70.25,
                        0,
                        0,
                        0,
                        time.plusSeconds(1).minus(Duration.ofHours(8)),
                        List.of()));

        JsonNode track = track(number, 2);
        assertThat(track.at("/0/time").asString()).isEqualTo(time.toString());
        assertThat(track.at("/0/latitude").asDouble()).isCloseTo(39.915, within(2e-6));
        assertThat(track.at("/0/longitude").asDouble()).isCloseTo(116.404, within(2e-6));
        assertThat(track.at("/1/longitude").asDouble()).isEqualTo(-70.25);
    }

    @Test
    void aLongTrackIsPagedAndExportedWhole() throws Exception {
        Device device = online();
        Instant start = ago(3 * 86_400);
        List<Location> reports =
                new ArrayList<>(
                        IntStream.range(0, 2500)
                                .mapToObj(i -> fix(start.plusSeconds(100L * i), 0))
                                .toList());
        reports.add(new Location(0, 0, 0, 0, 0, 0, 0, ago(1), List.of()));
        device.send(new LocationBatch(1, reports));
        String positions = path + "/positions";
        await().until(() ->
                API.get(positions, "Accept", "text/csv").text().lines().count() == 2502);

        assertThat(API.get(positions, "Accept", "text/csv").text().lines().limit(2))
                .satisfiesExactly(
                        header ->
                                assertThat(header)
                                        .startsWith("time,receivedAt,latitude,longitude,"),
                        row ->
                                assertThat(row)
                                        .startsWith(start + ",")
                                        .endsWith(",30.25,120.15,20,45.6,90,0,2,true,false"));

        List<String> times = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page =
                    API.get(positions + "?limit=1000&cursor=" + cursor, "Accept", "*/*").ok();
            times.addAll(page.findValuesAsString("time"));
            cursor = page.path("next").stringValue();
        }
        assertThat(times)
                .isEqualTo(reports.stream().map(report -> report.time().toString()).toList());
        items(positions + "?from=" + start.plusSeconds(100) + "&to=" + start.plusSeconds(300), 3);

        JsonNode features =
                API.get(positions, "Accept", "text/csv;q=0.5, application/geo+json")
                        .ok()
                        .path("features");
        assertThat(features).hasSize(2501);
        assertThat(features.at("/0/geometry/coordinates")).hasToString("[120.15,30.25]");
        assertThat(features.at("/2500/geometry").isNull()).isTrue();
        byte[] gpx = API.get(positions, "Accept", "application/gpx+xml").response().body();
        assertThat(
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(new ByteArrayInputStream(gpx))
                                .getElementsByTagName("trkpt")
                                .getLength())
                .isEqualTo(2500);
        assertThat(
                        API.get(
                                        positions + "?from=" + ago(0) + "&to=" + ago(9),
                                        "Accept",
                                        "text/csv")
                                .refused(400))
                .containsExactly("to");
    }

    @Test
    void anAlarmIsListedOnceAndItsAcknowledgementReachesTheTerminal() {
        Device device = online();
        long both = Alarm.EMERGENCY.mask() | Alarm.OVERSPEED.mask();
        Location pressed = fix(ago(50), both);
        device.report(
                pressed,
                fix(ago(40), both),
                fix(ago(30), Alarm.EMERGENCY.mask()),
                pressed,
                fix(ago(20), Alarm.EMERGENCY.mask()));
        track(number, 4);
        JsonNode alarms = items(path + "/alarms", 2);
        assertThat(alarms.findValuesAsString("type")).containsExactly("OVERSPEED", "EMERGENCY");
        assertThat(alarms.findValuesAsString("clearedAt")).hasSize(1);

        String acknowledgement =
                path + "/alarms/" + alarms.at("/1/id").stringValue() + "/acknowledgement";
        JsonNode acknowledged = API.call("POST", acknowledgement, null).ok();

        assertThat(device.next().body()).isEqualTo(new ConfirmAlarm(2, Alarm.EMERGENCY.mask()));
        assertThat(acknowledged.path("acknowledgedBy").asString()).isEqualTo("tester");
        assertThat(API.call("POST", acknowledgement, null).ok()).isEqualTo(acknowledged);
        items(path + "/commands", 1);
        items(path + "/alarms?acknowledged=false", 1);
        assertThat(
                        API.get("/terminal-alarms?acknowledged=true")
                                .ok()
                                .findValuesAsString("terminal"))
                .contains(number);
    }

    @Test
    void anAlarmRaisedOutOfCoverageIsListedToo() {
        Device device = online();
        long collision = Alarm.COLLISION.mask();
        device.report(
                fix(ago(1), 0),
                new LocationBatch(1, List.of(fix(ago(90), 0), fix(ago(80), collision))));
        device.report(new LocationBatch(1, List.of(fix(ago(70), collision), fix(ago(60), 0))));
        track(number, 5);
        assertThat(items(path + "/alarms", 1).at("/0/type").asString()).isEqualTo("COLLISION");
    }

    @Test
    void aHeartbeatCountsAsBeingSeen() {
        Device device = online();
        String connected = terminal(number).path("lastSeenAt").asString();
        device.report(new Heartbeat());
        await().until(() ->
                Instant.parse(terminal(number).path("lastSeenAt").asString())
                        .isAfter(Instant.parse(connected)));
    }

    @Test
    void aForeignRecordIsSetAsideAndBlocksNothing() {
        Device device = online();
        GATEWAY.getBean(Sender.class)
                .sendOne(
                        new ProducerRecord<>(
                                TopicNames.TERMINAL_MESSAGES,
                                number.getBytes(UTF_8),
                                "{}".getBytes(UTF_8)));
        device.report(fix(ago(1), 0));
        track(number, 1);
        await().until(() ->
                API.get("/admin/jt808-gateway/dead-letters")
                        .ok()
                        .findValuesAsString("key")
                        .contains(number));
    }

    @Test
    void historyIsKeptUnlessARetentionIsSet() {
        Device device = online();
        device.report(
                fix(ago(400 * 86_400), 0),
                fix(ago(0), Alarm.STOLEN.mask()),
                fix(ago(-3 * 86_400), Alarm.STOLEN.mask()),
                fix(null, Alarm.STOLEN.mask()));
        track(number, 4);
        Upkeep upkeep = GATEWAY.getBean(Upkeep.class);
        Instant later = ago(-4 * 86_400);

        upkeep.run(later, null);
        assertThat(API.get(path + "/positions").ok().path("items")).hasSize(4);
        assertThat(
                        SQL.queryForObject(
                                "SELECT COUNT(*) FROM information_schema.partitions WHERE table_schema = DATABASE() AND table_name = 'track_point'",
                                Integer.class))
                .isGreaterThanOrEqualTo(14);

        upkeep.run(later, Duration.ofDays(2));
        assertThat(API.get(path + "/positions").ok().path("items")).hasSize(1);
        assertThat(API.get(path + "/alarms").ok().path("items")).isEmpty();
    }
}
