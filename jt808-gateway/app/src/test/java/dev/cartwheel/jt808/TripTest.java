package dev.cartwheel.jt808;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.geo.Place;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationBatch;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TripTest extends GatewayTest {
    private static final Place DEPOT = new Place(23, 113);

    private final String path = "/terminals/" + number;

    /** At UTC+8, as the terminal is. */
    private final LocalDate day = LocalDate.now(ZoneOffset.ofHours(8)).minusDays(2);

    private Drive driveFrom(int hour, int minute) {
        return new Drive(DEPOT, day.atTime(hour, minute).toInstant(ZoneOffset.ofHours(8)));
    }

    private JsonNode trips() {
        return API.get(path + "/trips?date=" + day).ok().path("items");
    }

    @Test
    void driftJumpsAndLostFixesAddNothingAndABacklogCounts() {
        Device device = online();
        Drive drive = driveFrom(9, 0);
        Location settingOff = drive.at(0, 0);
        device.report(
                settingOff,
                drive.at(300, 60),
                drive.at(50_000, 60),
                drive.withNoFix(0),
                drive.at(1000, 72.4),
                drive.at(1100, 0));
        for (int i = 0; i < 40; i++) {
            device.report(drive.at(i % 2 == 0 ? 1120 : 1080, 1));
        }
        var backlog = new LocationBatch(1, List.of(drive.through(1100, 1400, 1700, 1400)));
        device.report(drive.at(1100, 0), backlog);
        track(number, 51);

        assertThat(trips().findValuesAsString("distanceM")).containsExactly("1100", "1200");
        assertThat(trips().at("/0/start/time").asString()).isEqualTo(settingOff.time().toString());
        assertThat(trips().at("/0/end/latitude").asDouble())
                .isEqualTo(drive.place(1100).latitude());
        assertThat(API.get(path + "/days?from=" + day + "&to=" + day).ok().path("items"))
                .containsExactly(
                        Api.json(
                                "{date:'%s',distanceM:2300,drivingSeconds:100,maxSpeedKmh:72.4,trips:2}"
                                        .formatted(day)));
    }

    @Test
    void aWildFirstFixIsLeftBehind() {
        online().report(driveFrom(9, 0).through(90_000, 0, 0, 0, 300, 600));
        track(number, 6);
        assertThat(trips().findValuesAsString("distanceM")).containsExactly("600");
    }

    @Test
    void midnightOfTheTerminalsZoneDividesADriveAndLosesNoneOfIt() {
        online().report(driveFrom(23, 59).through(0, 300, 600, 900, 1200, 1500, 1800));
        track(number, 7);

        String span = path + "/days?limit=2&from=" + day.minusDays(1) + "&to=" + day.plusDays(1);
        JsonNode first = API.get(span).ok();
        JsonNode second = API.get(span + "&cursor=" + first.path("next").asString()).ok();
        assertThat(first.findValuesAsString("distanceM")).containsExactly("0", "1200");
        assertThat(second.findValuesAsString("distanceM")).containsExactly("600");
        assertThat(second.path("next").isNull()).isTrue();
        assertThat(API.get(path + "/days").ok().path("items")).hasSize(7);
        assertThat(API.get(path + "/days?from=yesterday").refused(400)).containsExactly("from");
        assertThat(API.get(path + "/trips?date=9999-12-31").refused(400)).containsExactly("date");
    }
}
