package dev.cartwheel.jt808;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Heartbeat;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ImportTest extends GatewayTest {
    private static final String ROUTE = "/terminals/import";

    @Test
    void aFleetMovesInFromASpreadsheetWithItsCodes() {
        String other = newNumber();
        String file =
                """
                车辆清单;;;;;
                车牌号;终端手机号;司机;鉴权码;时区;坐标系
                浙A12345;'0%1$s;张三;DEMOCODE;;
                ;;;;;
                浙A12345;%1$s;张三;DEMOCODE;+8;wgs84
                浙B00001;="%2$s";李四;;Asia/Tokyo;GCJ 02
                """
                        .formatted(number, other)
                        .replace("\n", "\r\n");

        assertThat(imported(file, Charset.forName("GBK")).ok()).hasToString("{\"imported\":2}");

        assertThat(facts(number)).containsExactly("浙A12345", "true", "+08:00", "WGS-84");
        assertThat(facts(other)).containsExactly("浙B00001", "false", "Asia/Tokyo", "GCJ-02");
        connect(number, PORT).authenticated();
    }

    @Test
    void onlyANewCodeDisconnectsATerminal() {
        Device kept = online();
        String recoded = newNumber();
        Device dropped = online(recoded, Version.V2013, PORT);

        imported("number,plate,authCode\n%s,B2,\n%s,B3,NEW\n".formatted(number, recoded), UTF_8)
                .ok();

        dropped.expectClose();
        kept.report(new Heartbeat());
        assertThat(terminal(number).path("plate").asString()).isEqualTo("B2");
        assertThat(terminal(recoded).path("online").asBoolean()).isFalse();
    }

    @Test
    void everyBadCellIsNamedAndNothingIsStored() {
        String file =
                """
                number,plate,authCode,timeZone,datum
                %1$s,A1,,,
                1.38E+10,A2,,,
                138-0000,,,8:00,BD-09
                0%1$s,A3,,,
                13800000009,A4,1.23457E+15,,
                13800000010,"A5,,,
                13800000011,A6",,,
                """
                        .formatted(number);

        assertThat(imported(file, UTF_8).refused(400))
                .containsExactly(
                        "rows[3].number",
                        "rows[4].number",
                        "rows[4].plate",
                        "rows[4].timeZone",
                        "rows[4].datum",
                        "rows[5].number",
                        "rows[6].authCode",
                        "rows[7].plate");
        assertThat(API.get("/terminals/" + number).status()).isEqualTo(404);
    }

    @Test
    void aFileOfManyBatchesIsStoredWholeOrNotAtAll() {
        Device connected = online();
        List<String> numbers =
                Stream.concat(
                                Stream.of(number),
                                Stream.generate(GatewayTest::newNumber).limit(2499))
                        .toList();
        String file =
                numbers.stream()
                        .map(each -> each + ",many,NEW")
                        .collect(Collectors.joining("\n", "number,plate,authCode\n", ""));
        String count = "SELECT COUNT(*) FROM terminal WHERE plate = 'many'";

        SQL.execute(
                "ALTER TABLE terminal ADD CONSTRAINT broken CHECK (number <> '"
                        + numbers.getLast()
                        + "')");
        try {
            assertThat(imported(file, UTF_8).status()).isGreaterThanOrEqualTo(500);
        } finally {
            SQL.execute("ALTER TABLE terminal DROP CONSTRAINT broken");
        }
        assertThat(SQL.queryForObject(count, Integer.class)).isZero();
        connected.report(new Heartbeat());

        assertThat(imported(file, UTF_8).ok().path("imported").asInt()).isEqualTo(2500);
        assertThat(SQL.queryForObject(count, Integer.class)).isEqualTo(2500);
    }

    @Test
    void onlyAnOperatorMayImport() {
        byte[] file = ("number,plate\n" + number + ",A1").getBytes(UTF_8);
        assertThat(
                        API.send(
                                        "POST",
                                        ROUTE,
                                        file,
                                        "Content-Type",
                                        "text/csv",
                                        "Authorization",
                                        API.bearer(Role.SERVICE))
                                .status())
                .isEqualTo(403);
    }

    private static Api.Answer imported(String file, Charset charset) {
        return API.send(
                "POST",
                ROUTE,
                file.getBytes(charset),
                "Content-Type",
                "text/csv; charset=" + charset);
    }

    private static Stream<String> facts(String number) {
        JsonNode terminal = terminal(number);
        return Stream.of("plate", "hasCode", "timeZone", "datum")
                .map(field -> terminal.path(field).asString());
    }
}
