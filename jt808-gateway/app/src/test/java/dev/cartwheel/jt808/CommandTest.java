package dev.cartwheel.jt808;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.jt808.protocol.Packet;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationReply;
import dev.cartwheel.jt808.protocol.location.LocationMessage.QueryLocation;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import dev.cartwheel.jt808.protocol.session.SessionMessage.TerminalResendRequest;
import dev.cartwheel.jt808.server.Downlink;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CommandTest extends GatewayTest {
    private static final Duration A_WHILE = Duration.ofMillis(500);

    private final String path = "/terminals/" + number + "/commands";

    @Test
    void aDedicatedReplyEndsTheCommandAndAGeneralSuccessDoesNot() {
        Device device = online();
        String command = API.command(number, "{messageId:'0x8201',timeoutSeconds:1}");
        Packet query = device.next();
        device.reply(query, 0);
        device.send(new LocationReply(query.header().serial() + 1, fix(ago(9), 0)));
        device.expectSilence(Duration.ofMillis(1500));
        assertThat(API.get(command).ok().path("status").asString()).isEqualTo("SENT");

        device.send(new LocationReply(query.header().serial(), fix(ago(1), 0)));

        JsonNode ended = API.ended(command);
        assertThat(ended.path("status").asString()).isEqualTo("SUCCEEDED");
        assertThat(ended.at("/reply/messageId").asString()).isEqualTo("0x0201");
        assertThat(ended.at("/reply/body/location/latitude").asDouble()).isEqualTo(30.25);
        track(number, 2);
    }

    @Test
    void anUnansweredCommandIsResentUnchangedAndThenTimesOut() {
        Device device = online();
        String command =
                API.command(
                        number, "{messageId:'0x8F00',bodyHex:'7E7d01',timeoutSeconds:1,resends:1}");
        Packet first = device.next();
        assertThat(first.body()).isEqualTo(new RawMessage(0x8F00, Bytes.ofHex("7e7d01")));
        assertThat(device.next()).isEqualTo(first);
        assertThat(API.ended(command).path("status").asString()).isEqualTo("TIMED_OUT");
        device.expectSilence(A_WHILE);
        assertThat(Downlink.patience(Duration.ofSeconds(10), 3)).hasSeconds(10 + 20 + 60 + 240);
    }

    @Test
    void commandsWaitInOrderForAnOfflineTerminalUntilTheyExpire() {
        provision(number);
        String stale = API.command(number, "{messageId:'0x8105',bodyHex:'04',expiresInSeconds:1}");
        String first = API.command(number, "{messageId:'0x8300',body:{flags:4,text:'一'}}");
        API.command(number, "{messageId:'0x8201'}");
        assertThat(API.ended(stale).path("reason").asString()).isEqualTo("expired");
        assertThat(API.get(first).ok().path("status").asString()).isEqualTo("QUEUED");

        Device device =
                closing(Device.overTcp(Address.of(number, Version.V2019), PORT)).authenticated();

        assertThat(Protocol.standard().toJson(device.next().body()).path("text").asString())
                .isEqualTo("一");
        assertThat(device.next().body()).isEqualTo(new QueryLocation());
        assertThat(items(path, 3).at("/1/body/text").asString()).isEqualTo("一");
    }

    @Test
    void repliesThatQuoteNoSerialAreAskedForOneAtATime() {
        Device device = online();
        String first = API.command(number, "{messageId:'0x9003'}");
        String second = API.command(number, "{messageId:'0x9003'}");
        for (String command : List.of(first, second)) {
            assertThat(device.next().header().messageId()).isEqualTo(0x9003);
            device.expectSilence(A_WHILE);
            device.send(new RawMessage(0x1003, Bytes.ofHex("06010001014001620101")));
            assertThat(API.ended(command).path("status").asString()).isEqualTo("SUCCEEDED");
        }
    }

    @Test
    void aLongCommandGoesInPiecesAndALostOneIsRepeated() {
        Device device = online(number, Version.V2019, PORT);
        String command =
                API.command(number, "{messageId:'0x8900',bodyHex:'" + "a5".repeat(2500) + "'}");
        List<Packet> pieces = List.of(device.next(), device.next(), device.next());
        assertThat(pieces)
                .extracting(piece -> piece.header().packageIndex())
                .containsExactly(1, 2, 3);
        device.reply(pieces.get(0), 0);
        device.reply(pieces.get(2), 0);

        device.send(
                new TerminalResendRequest(pieces.getFirst().header().serial(), List.of(2, 2, 9)));

        assertThat(device.next()).isEqualTo(pieces.get(1));
        assertThat(API.get(command).ok().path("status").asString()).isEqualTo("SENT");
        device.reply(pieces.get(1), 0);
        assertThat(API.ended(command).path("status").asString()).isEqualTo("SUCCEEDED");
    }

    @Test
    void aCommandThatKeepsKillingItsConnectionIsGivenUp() throws IOException {
        provision(number);
        String command = API.command(number, "{messageId:'0x8105',bodyHex:'04'}");
        for (int delivery = 0; delivery < 3; delivery++) {
            try (Device device = connect(number, PORT).authenticated()) {
                assertThat(device.next().header().messageId()).isEqualTo(0x8105);
            }
        }
        assertThat(API.ended(command).path("status").asString()).isEqualTo("TIMED_OUT");
    }

    @Test
    void aKeyQueuesOneCommand() {
        provision(number);
        Api.Answer first =
                API.call(
                        "POST",
                        path,
                        "{messageId:'0x8300',body:{flags:4,text:'a'}}",
                        "Idempotency-Key",
                        number);
        Api.Answer repeat =
                API.call(
                        "POST",
                        "/terminals/0" + number + "/commands",
                        "{body:{text:'a',flags:4},messageId:'0x8300'}",
                        "Idempotency-Key",
                        number);

        assertThat(repeat.status()).isEqualTo(202);
        assertThat(repeat.header("Idempotent-Replayed")).isEqualTo("true");
        assertThat(repeat.ok()).isEqualTo(first.ok());
        API.call("POST", path, "{messageId:'0x8201'}", "Idempotency-Key", number).refused(422);
        API.call("POST", path, "{messageId:'0x8201'}").refused(400);
        items(path, 1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{} | messageId",
                "{messageId:'0x0200'} | messageId",
                "{messageId:'0x8F00'} | body",
                "{messageId:'0x8F00',bodyHex:'abc'} | bodyHex",
                "{messageId:'0x8201',body:{},bodyHex:''} | bodyHex",
                "{messageId:'0x8300',body:{flags:4,text:'😀'}} | body.text",
                "{messageId:'0x8300',body:{flags:400,text:'a'}} | body.flags",
                "{messageId:'0x8201',resends:9} | resends"
            })
    void aBadCommandNamesItsField(String body, String field) {
        provision(number);
        assertThat(API.call("POST", path, body, "Idempotency-Key", number).refused(400))
                .containsExactly(field);
    }

    @Test
    void aTerminalsQueueIsBounded() {
        provision(number);
        IntStream.range(0, 100).forEach(_ -> API.command(number, "{messageId:'0x8201'}"));
        API.call("POST", path, "{messageId:'0x8201'}", "Idempotency-Key", number).refused(429);
    }
}
