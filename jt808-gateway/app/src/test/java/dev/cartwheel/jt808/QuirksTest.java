package dev.cartwheel.jt808;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.jt808.protocol.Packet;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.RegisterReply;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What real terminals do that has broken other servers, byte for byte on a live connection. */
class QuirksTest extends GatewayTest {
    private static final String OLD = "13900000001";
    private static final String NEW = "13900000003";

    @BeforeEach
    void forgetEarlierCases() {
        SQL.update("DELETE FROM command WHERE terminal = ?", OLD);
        // Records of one terminal are consumed in order, so this one is the last.
        Instant time = ago(0);
        online(OLD, Version.V2013, PORT).report(fix(time, 0));
        items("/terminals/" + OLD + "/positions?from=" + time + "&to=" + time, 1);
        for (String table : List.of("track_point", "track_head", "photo")) {
            SQL.update("DELETE FROM " + table + " WHERE terminal = ?", OLD);
        }
    }

    private Device device() {
        return connect(OLD, PORT).authenticated();
    }

    /** Sends the terminal's frames and expects the platform's, whose ids start with 8. */
    private static void play(Device device, String... frames) {
        for (String hex : frames) {
            if (hex.startsWith("7e8")) {
                device.expect(hex);
            } else {
                device.write(hex);
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "short-vendor-item, 7e020000250139000000010001000000000000000301cd9410072957f0001401c8005a25060108300030011a31010cf50101a27e, 7e8001000501390000000100000001020000be7e",
        "checksum-7d01, 7e0002000001390000000100467d017e, 7e8001000501390000000100000046000200f97e",
        "header-2019, 7e0200402201000000000139000000030009000000000000000301cd9410072957f0001401c8005a250601083000010400003039007e, 7e80014005010000000001390000000300000009020000f57e",
        "vendor-0210, 7e02100007013900000001001e552506010830007d017e, 7e800100050139000000010000001e021000b17e",
        "vendor-heartbeat, 7e05060000013900000001001f257e, 7e800100050139000000010000001f050600a17e",
        "deregister-2019, 7e00034000010000000001390000000300067f7e, 7e80014005010000000001390000000300000006000300fb7e"
    })
    void anOddFrameIsAcknowledged(String name, String frame, String reply) {
        play(name.endsWith("2019") ? online(NEW, Version.V2019, PORT) : device(), frame, reply);
    }

    @Test
    void aShortItemCostsNoPositionAndAVendorMessageMakesNone() {
        Device device = device();
        play(
                device,
                "7e02100007013900000001001e552506010830007d017e",
                "7e800100050139000000010000001e021000b17e",
                "7e020000250139000000010001000000000000000301cd9410072957f0001401c8005a25060108300030011a31010cf50101a27e");
        assertThat(track(OLD, 1).at("/0/extras/2")).isEqualTo(Api.json("{id:'0xF5',hex:'01'}"));
    }

    @Test
    void aRawDelimiterCostsOnlyItsFrame() {
        Device device = device();
        device.write(
                "7e0200001c0139000000010007000000000000000301cd9410067e1234001401c8005a250601083000a87e");
        play(device, "7e000200000139000000010008337e", "7e8001000501390000000100000008000200b77e");
        device.expectSilence(Duration.ofMillis(300));
    }

    @Test
    void eachPieceOfAPhotoIsAcknowledgedThoughASerialIsSkipped() {
        Device device = device();
        play(
                device,
                "7e0801202c013900000001000a000300010000000900000001000000000000000301cd9410072957f0001401c8005a250601083000ffd8000102030405457e",
                "7e800100050139000000010000000a080100be7e",
                "7e08012014013900000001000b00030002060708090a0b0c0d0e0f101112131415161718190e7e",
                "7e800100050139000000010001000b080100be7e",
                "7e08012010013900000001000d000300031a1b1c1d1e1f2021222324252627ffd92a7e",
                "7e800100050139000000010002000d080100bb7e",
                "7e88000004013900000001000300000009bf7e");
        expectThePhoto();
    }

    @Test
    void aLostPieceOfAPhotoIsAskedFor() {
        Device device = device();
        play(
                device,
                "7e0801202c0139000000010014000300010000000900000001000000000000000301cd9410072957f0001401c8005a250601083000ffd80001020304055b7e",
                "7e8001000501390000000100000014080100a07e",
                "7e080120100139000000010016000300031a1b1c1d1e1f2021222324252627ffd9317e",
                "7e8001000501390000000100010016080100a37e",
                "7e88000007013900000001000200000009010002be7e",
                "7e08012014013900000001001500030002060708090a0b0c0d0e0f10111213141516171819107e",
                "7e8001000501390000000100030015080100a27e",
                "7e88000004013900000001000400000009b87e");
        expectThePhoto();
    }

    private static void expectThePhoto() {
        String href = items("/terminals/" + OLD + "/photos", 1).at("/0/href").asString();
        assertThat(API.get("/" + href).response().body())
                .asHexString()
                .isEqualToIgnoringCase(
                        "ffd8000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f2021222324252627ffd9");
    }

    @Test
    void aBacklogSentTwiceLeavesTheLatestPosition() {
        Device device = device();
        play(
                device,
                "7e0200001c0139000000010021000000000000000301cd9410072957f0001401c8005a250601083000597e",
                "7e80010005013900000001000000210200009e7e",
                "7e0704003f0139000000010022000201001c000000000000000301cd9410072957f0001401c8005a250601080000001c000000000000000301cd9410072957f0001401c8005a250601080030147e",
                "7e80010005013900000001000100220704009d7e",
                "7e0704003f0139000000010022000201001c000000000000000301cd9410072957f0001401c8005a250601080000001c000000000000000301cd9410072957f0001401c8005a250601080030147e",
                "7e80010005013900000001000200220704009e7e");
        track(OLD, 3);
        assertThat(terminal(OLD).at("/position/time").asString()).isEqualTo("2025-06-01T00:30:00Z");
    }

    @Test
    void aReportWithNoTimeAndNoFixIsKeptAndShownNowhere() {
        play(
                device(),
                "7e0200001c013900000001002600000000000000000000000000000000001401c8005a000000000000867e",
                "7e8001000501390000000100000026020000997e");
        JsonNode position = track(OLD, 1).get(0);
        assertThat(List.of("time", "latitude", "longitude"))
                .allMatch(field -> position.path(field).isNull());
        assertThat(position.path("timeSuspect").asBoolean()).isTrue();
        assertThat(terminal(OLD).has("position")).isFalse();
    }

    @Test
    void theLateCloseOfAReplacedConnectionChangesNothing() throws IOException {
        Device first = connect(OLD, PORT);
        Device second = connect(OLD, PORT);
        play(
                first,
                "7e01020008013900000001000044454d4f434f44453c7e",
                "7e8001000501390000000100000000010200be7e");
        play(
                second,
                "7e01020008013900000001000144454d4f434f44453d7e",
                "7e8001000501390000000100010001010200be7e");
        first.close();
        API.command(OLD, "{messageId:'0x8201'}");
        second.expect("7e820100000139000000010002b87e");
        assertThat(terminal(OLD).path("online").asBoolean()).isTrue();
    }

    @Test
    void aRepeatedReplyEndsItsCommandOnceAndIsNotAnswered() {
        Device device = device();
        String command = API.command(OLD, "{messageId:'0x8105',body:{command:4}}");
        Packet reset = device.next();
        device.reply(reset, Result.SUCCESS);
        JsonNode ended = API.ended(command);
        device.reply(reset, Result.SUCCESS);
        device.reply(reset, Result.FAILURE);
        device.expectSilence(Duration.ofMillis(300));
        assertThat(API.get(command).ok()).isEqualTo(ended);
        assertThat(ended.path("status").asString()).isEqualTo("SUCCEEDED");
    }

    @Test
    void anUnsupportedCommandFailsAndIsNotResent() {
        Device device = device();
        String command =
                API.command(
                        OLD, "{messageId:'0x8900',bodyHex:'f073746174757323',timeoutSeconds:1}");
        device.reply(device.next(), Result.UNSUPPORTED);
        assertThat(API.ended(command).path("reason").asString()).isEqualTo("unsupported");
        assertThat(API.get(command).ok().path("status").asString()).isEqualTo("FAILED");
        device.expectSilence(Duration.ofMillis(1500));
    }

    @Test
    void aParameterOfTheWrongLengthCostsNoOther() {
        Device device = device();
        String command = API.command(OLD, "{messageId:'0x8104'}");
        String serial = HexFormat.of().toHexDigits((short) device.next().header().serial());
        device.send(
                new RawMessage(0x0104, Bytes.ofHex(serial + "020000003202010200000001040000001e")));
        JsonNode parameters = API.ended(command).at("/reply/body/parameters");
        assertThat(parameters.at("/0/hex").asString()).isEqualTo("0102");
        assertThat(parameters.at("/1/value").asInt()).isEqualTo(30);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "7e01074059010000000001390000000300050004373030303144454d4f2d310000000000000000000000000000000000000000000000005430303030303300000000000000000000000000000000000000000000008986000000000000000303485731054657322e300320607e",
                "7e0107405f0100000000013900000003000b0004373030303100000000000044454d4f2d310000000000000000000000000000000000000000000000005430303030303300000000000000000000000000000000000000000000008986000000000000000303485731054657322e300320687e"
            })
    void propertiesOfEitherWidthAnswerTheQuery(String frame) {
        Device device = online(NEW, Version.V2019, PORT);
        String command = API.command(NEW, "{messageId:'0x8107'}");
        device.next();
        device.write(frame);
        assertThat(API.ended(command).at("/reply/body/terminalId").asString()).isEqualTo("T000003");
    }

    @Test
    void aCommandHasItsTerminalsHeader() {
        Device device = online(NEW, Version.V2019, PORT);
        API.command(NEW, "{messageId:'0x8104'}");
        device.expect("7e8104400001000000000139000000030001fe7e");
        API.delete("/terminals/" + NEW).ok();
    }

    @Test
    void aRegistrationOf2011IsRecognised() {
        API.put("/terminals/13900000002", "{plate:'A1'}").ok();
        Device device = connect("13900000002", PORT);
        device.write(
                "7e01000021013900000002000100210064373030303144454d4f2d3120205430303030303202b2e2413030303032007e");
        assertThat(device.next(RegisterReply.class).result()).isZero();
        JsonNode shown = terminal("13900000002");
        assertThat(shown.path("version").asString()).isEqualTo("2011");
        assertThat(shown.path("hardware"))
                .isEqualTo(
                        Api.json(
                                "{manufacturer:'70001',model:'DEMO-1',terminalId:'T000002',claimedPlate:'测A00002'}"));
    }

    @Test
    void aNumberInBinaryIsANumberLikeAnyOther() {
        online("4e8f1ab2c3d0", Version.V2013, PORT).report(fix(ago(1), 0));
        assertThat(track("4E8F1AB2C3D0", 1).at("/0/fixed").asBoolean()).isTrue();
    }
}
