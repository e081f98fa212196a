package dev.cartwheel.jt808.protocol;

import static dev.cartwheel.jt808.protocol.Frames.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.frame.Reassembler;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Entry;
import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Items;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationBatch;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUpload;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUploadReply;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Deregister;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Heartbeat;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformResendRequest;
import dev.cartwheel.jt808.protocol.session.SessionMessage.TerminalReply;
import dev.cartwheel.jt808.protocol.terminal.Parameters;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.ParametersReply;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.QueryAllParameters;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Frames of kinds that have broken other servers. */
class QuirksTest {
    private static final Address OLD = Address.of("13900000001", Version.V2013);
    private static final Address NEW = Address.of("13900000003", Version.V2019);
    private static final Instant HALF_PAST_EIGHT = Instant.parse("2025-06-01T00:30:00Z");
    private static final String BASIC = "000000000000000301cd9410072957f0001401c8005a250601083000";

    private static String acknowledgement(String hex) {
        Frame frame = Frames.frame(hex);
        ByteBuf out = Unpooled.buffer();
        new FrameWriter()
                .writeGeneralReply(
                        out, frame.address(), 0, frame.serial(), frame.messageId(), Result.SUCCESS);
        return ByteBufUtil.hexDump(out);
    }

    private static Location at(Instant time, Entry<?>... extras) {
        return new Location(0, 3, 30.25, 120.15, 20, 45.6, 90, time, List.of(extras));
    }

    @Test
    void aShortVendorItemStaysRaw() {
        String hex =
                "7e020000250139000000010001000000000000000301cd9410072957f0001401c8005a25060108300030011a31010cf50101a27e";

        assertThat(roundTrip(hex))
                .isEqualTo(
                        at(
                                HALF_PAST_EIGHT,
                                Items.SIGNAL_STRENGTH.with(26),
                                Items.SATELLITES.with(12),
                                Key.raw(0xF5).with(Bytes.ofHex("01"))));
        assertThat(acknowledgement(hex)).isEqualTo("7e8001000501390000000100000001020000be7e");
    }

    @Test
    void noItemOfAnyIdOrLengthCostsThePositionOrTheNextItem() {
        for (int id = 0; id <= 0xFF; id++) {
            for (int length : new int[] {0, 1, 2, 3, 4, 5, 6, 7, 30, 41, 47, 71, 255}) {
                Bytes body =
                        Bytes.ofHex(
                                BASIC
                                        + "%02x%02x".formatted(id, length)
                                        + "00".repeat(length)
                                        + "31010c");

                var location = (Location) Frames.PROTOCOL.decode(Location.ID, Version.V2013, body);

                assertThat(location.basic()).isEqualTo(at(HALF_PAST_EIGHT));
                assertThat(location.extras()).hasSize(2).endsWith(Items.SATELLITES.with(12));
                assertThat(Frames.PROTOCOL.encode(location, Version.V2013)).isEqualTo(body);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"01", "0104", "01040000", "ffff00"})
    void aBrokenItemListKeepsThePositionAndItsBytes(String tail) {
        String hex =
                Frames.wire(new Header(Location.ID, OLD, 1), Bytes.ofHex(BASIC + "31010c" + tail));

        assertThat(roundTrip(hex))
                .isEqualTo(
                        at(
                                HALF_PAST_EIGHT,
                                Items.SATELLITES.with(12),
                                Key.STRAY.with(Bytes.ofHex(tail))));
    }

    @Test
    void a2019TerminalIsAnsweredUnderA2019Header() {
        String deregister = "7e00034000010000000001390000000300067f7e";
        String report =
                "7e0200402201000000000139000000030009000000000000000301cd9410072957f0001401c8005a250601083000010400003039007e";

        assertThat(roundTrip(deregister)).isEqualTo(new Deregister());
        assertThat(acknowledgement(deregister))
                .isEqualTo("7e80014005010000000001390000000300000006000300fb7e");
        assertThat(roundTrip(report)).isEqualTo(at(HALF_PAST_EIGHT, Items.MILEAGE_KM.with(1234.5)));
        assertThat(acknowledgement(report))
                .isEqualTo("7e80014005010000000001390000000300000009020000f57e");
    }

    @Test
    void theChecksumIsEscapedToo() {
        String hex = "7e0002000001390000000100467d017e";

        assertThat(roundTrip(hex)).isEqualTo(new Heartbeat());
        assertThat(acknowledgement(hex)).isEqualTo("7e8001000501390000000100000046000200f97e");
    }

    @Test
    void anUnescapedDelimiterCostsOnlyItsOwnFrame() {
        ByteBuf in =
                Frames.buffer(
                        "7e0200001c0139000000010007000000000000000301cd9410067e1234001401c8005a250601083000a87e"
                                + "7e000200000139000000010008337e");
        var reader = FrameReader.strict();

        assertThat(List.of(reader.next(in), reader.next(in), reader.next(in)))
                .containsExactly(
                        FrameReader.Outcome.BAD_LENGTH,
                        FrameReader.Outcome.NOISE,
                        FrameReader.Outcome.FRAME);
        assertThat(reader.frame().header()).isEqualTo(new Header(0x0002, OLD, 8));
    }

    @Test
    void anUploadThatSkipsASerialIsJoined() {
        var reassembler = new Reassembler(Reassembler.Limits.DEFAULT);

        accept(
                reassembler,
                "7e0801202c013900000001000a000300010000000900000001000000000000000301cd9410072957f0001401c8005a250601083000ffd8000102030405457e");
        accept(
                reassembler,
                "7e08012014013900000001000b00030002060708090a0b0c0d0e0f101112131415161718190e7e");

        assertIsThePhoto(
                accept(
                        reassembler,
                        "7e08012010013900000001000d000300031a1b1c1d1e1f2021222324252627ffd92a7e"));
        assertThat(roundTrip("7e88000004013900000001000300000009bf7e"))
                .isEqualTo(MediaUploadReply.complete(9));
    }

    @Test
    void aLostPieceIsAskedForAndJoined() {
        var reassembler = new Reassembler(Reassembler.Limits.DEFAULT);
        accept(
                reassembler,
                "7e0801202c0139000000010014000300010000000900000001000000000000000301cd9410072957f0001401c8005a250601083000ffd80001020304055b7e");
        accept(
                reassembler,
                "7e080120100139000000010016000300031a1b1c1d1e1f2021222324252627ffd9317e");

        assertThat(reassembler.overdue(10_000).getFirst().missing()).containsExactly(2);
        assertThat(roundTrip("7e88000007013900000001000200000009010002be7e"))
                .isEqualTo(new MediaUploadReply(9, List.of(2)));
        assertIsThePhoto(
                accept(
                        reassembler,
                        "7e08012014013900000001001500030002060708090a0b0c0d0e0f10111213141516171819107e"));
    }

    private static Reassembler.Result accept(Reassembler reassembler, String hex) {
        Frame frame = Frames.frame(hex);
        return reassembler.accept(frame.header(), frame.body(), 0);
    }

    private static void assertIsThePhoto(Reassembler.Result result) {
        Bytes file =
                Bytes.ofHex(
                        "ffd8000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f2021222324252627ffd9");
        assertThat(
                        Frames.PROTOCOL.decode(
                                0x0801, Version.V2013, ((Reassembler.Complete) result).body()))
                .isEqualTo(new MediaUpload(9, 0, 0, 0, 1, at(HALF_PAST_EIGHT), file));
    }

    @Test
    void theCountOfAResendRequestIsWiderIn2019() {
        var request = new PlatformResendRequest(20, List.of(2));

        assertThat(Frames.wire(new Packet(new Header(0x8003, OLD, 0), request)))
                .isEqualTo("7e8003000501390000000100000014010002a87e");
        assertThat(Frames.wire(new Packet(new Header(0x8003, NEW, 0), request)))
                .isEqualTo("7e8003400601000000000139000000030000001400010002e87e");
    }

    @Test
    void a2019CommandCarriesTheVersionFlag() {
        assertThat(Frames.wire(new Packet(new Header(0x8104, NEW, 1), new QueryAllParameters())))
                .isEqualTo("7e8104400001000000000139000000030001fe7e");
    }

    @Test
    void aParameterOfTheWrongLengthStaysRawAndTheNextIsRead() {
        assertThat(
                        roundTrip(
                                "7e0104001301390000000100040007020000003202010200000001040000001e067e"))
                .isEqualTo(
                        new ParametersReply(
                                7,
                                List.of(
                                        Key.raw(0x32).with(Bytes.ofHex("0102")),
                                        Parameters.HEARTBEAT_INTERVAL_S.with(30L))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"00", "01", "09"})
    void theCountOfParametersIsNotBelieved(String count) {
        assertThat(
                        Frames.PROTOCOL.decode(
                                0x0104,
                                Version.V2013,
                                Bytes.ofHex("0007" + count + "00000001040000001e")))
                .isEqualTo(
                        new ParametersReply(7, List.of(Parameters.HEARTBEAT_INTERVAL_S.with(30L))));
    }

    @Test
    void vendorMessagesStayRaw() {
        assertThat(roundTrip("7e02100007013900000001001e552506010830007d017e"))
                .isEqualTo(new RawMessage(0x0210, Bytes.ofHex("55250601083000")));
        assertThat(roundTrip("7e05060000013900000001001f257e"))
                .isEqualTo(new RawMessage(0x0506, Bytes.EMPTY));
    }

    @Test
    void aBacklogKeepsTheTimeOfEachReport() {
        assertThat(
                        roundTrip(
                                "7e0704003f0139000000010022000201001c000000000000000301cd9410072957f0001401c8005a250601080000001c000000000000000301cd9410072957f0001401c8005a250601080030147e"))
                .isEqualTo(
                        new LocationBatch(
                                1,
                                List.of(
                                        at(Instant.parse("2025-06-01T00:00:00Z")),
                                        at(Instant.parse("2025-06-01T00:00:30Z")))));
    }

    @Test
    void aReportWithNoFixAndNoTimeIsKept() {
        var location =
                (Location)
                        roundTrip(
                                "7e0200001c013900000001002600000000000000000000000000000000001401c8005a000000000000867e");

        assertThat(location.time()).isNull();
        assertThat(location.fixed()).isFalse();
        assertThat(Frames.PROTOCOL.toJson(location).get("time").isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "250229000000",
                "250431000000",
                "251301000000",
                "250600000000",
                "250601240000",
                "250601006000",
                "250601000060",
                "2506010a0000",
                "a50601000000",
                "ffffffffffff"
            })
    void anImpossibleTimeIsNull(String time) {
        assertThat(
                        Frames.PROTOCOL.decode(
                                Location.ID,
                                Version.V2013,
                                Bytes.ofHex(BASIC.substring(0, 44) + time)))
                .isEqualTo(at(null));
    }

    @Test
    void repliesAndCodesAreTyped() {
        assertThat(roundTrip("7e00010005013900000001002400008105009d7e"))
                .isEqualTo(new TerminalReply(0, 0x8105, Result.SUCCESS));
        assertThat(roundTrip("7e0001000501390000000100280000830000967e"))
                .isEqualTo(new TerminalReply(0, 0x8300, Result.SUCCESS));
        assertThat(roundTrip("7e00010005013900000001002900008900039e7e"))
                .isEqualTo(new TerminalReply(0, 0x8900, Result.UNSUPPORTED));
        assertThat(roundTrip("7e01020008013900000001000144454d4f434f44453d7e"))
                .isEqualTo(new Authenticate("DEMOCODE"));
    }
}
