package dev.cartwheel.jt808.protocol.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cartwheel.jt808.protocol.Frames;
import dev.cartwheel.jt808.protocol.Packet;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FramingTest {
    private static final String HEARTBEAT = "7e000200000139000000010008337e";
    private static final Address TERMINAL = Address.of("13900000001", Version.V2013);

    private record Sent(Header header, Bytes body) {}

    private static List<FrameReader.Outcome> outcomes(FrameReader reader, String hex) {
        ByteBuf in = Frames.buffer(hex);
        return Stream.generate(() -> reader.next(in))
                .takeWhile(outcome -> outcome != FrameReader.Outcome.INCOMPLETE)
                .toList();
    }

    @Test
    void theStandardsExampleIsReproduced() {
        assertThat(Frames.wire(new Header(0x0002, TERMINAL, 0x7E), Bytes.EMPTY))
                .isEqualTo("7e00020000013900000001007d02457e");
    }

    @ParameterizedTest
    @CsvSource({
        "7e000200000139000000010008347e, BAD_CHECKSUM",
        "7e000200010139000000010008327e, BAD_LENGTH",
        "7e00020000013900000001007d467e, BAD_ESCAPE",
        "7e0002000001390000000100467d7e, BAD_ESCAPE",
        "7e00027e, TOO_SHORT",
        "7e0002200001390000000100081b7e, TOO_SHORT",
        "7e0002000001, TOO_SHORT",
        "28312c322c3329, NOISE"
    })
    void aFaultIsNamedAndTheNextFrameIsRead(String bad, FrameReader.Outcome expected) {
        assertThat(outcomes(FrameReader.strict(), bad + HEARTBEAT))
                .containsExactly(expected, FrameReader.Outcome.FRAME);
    }

    @Test
    void aFrameWithNoEndIsDroppedAtTheLimit() {
        assertThat(outcomes(FrameReader.strict(), "7e" + "11".repeat(3000) + HEARTBEAT))
                .containsExactly(
                        FrameReader.Outcome.TOO_LONG,
                        FrameReader.Outcome.NOISE,
                        FrameReader.Outcome.FRAME);
    }

    @Test
    void framesMayShareADelimiter() {
        assertThat(outcomes(FrameReader.strict(), HEARTBEAT + HEARTBEAT.substring(2)))
                .containsExactly(FrameReader.Outcome.FRAME, FrameReader.Outcome.FRAME);
    }

    @Test
    void leniencyForgivesEscapesAndLengthsButNotChecksums() {
        assertThat(
                        outcomes(
                                FrameReader.lenient(),
                                "7e000200010139000000010008327e"
                                        + "7e00020000013900000001007d467e"
                                        + "7e000200000139000000010008347e"))
                .containsExactly(
                        FrameReader.Outcome.FRAME,
                        FrameReader.Outcome.FRAME,
                        FrameReader.Outcome.BAD_CHECKSUM);
    }

    @Test
    void theLongestFrameFits() {
        var header =
                new Header(
                        0x7E7E,
                        new Address(TerminalNumber.parse("7e".repeat(10)), Version.V2019, 0x7D),
                        0x7E7E,
                        7,
                        0x7E7E,
                        0x7D7D);
        Bytes body = Bytes.ofHex("7e".repeat(Header.MAX_BODY));

        Frame frame = Frames.frame(Frames.wire(header, body));

        assertThat(new Sent(frame.header(), frame.body())).isEqualTo(new Sent(header, body));
    }

    @Test
    void framesSurviveAnyFragmentationAndNoise() {
        for (int seed = 0; seed < 300; seed++) {
            var random = new SplittableRandom(seed);
            var sent = new ArrayList<Sent>();
            ByteBuf stream = Unpooled.buffer();
            for (int i = 0; i < 10; i++) {
                if (random.nextInt(3) == 0)
                    stream.writeBytes(
                            hostile(random, random.nextInt(seed % 10 == 0 ? 5000 : 30)).toArray());
                sent.add(
                        new Sent(
                                header(random),
                                hostile(random, random.nextInt(random.nextBoolean() ? 40 : 1024))));
                new FrameWriter().write(stream, sent.getLast().header(), sent.getLast().body());
            }

            var received = new ArrayList<Sent>();
            var reader = FrameReader.strict();
            ByteBuf in = Unpooled.buffer();
            while (stream.isReadable()) {
                in.writeBytes(
                        stream,
                        Math.min(stream.readableBytes(), 1 + random.nextInt(1 << (seed % 13))));
                for (var outcome = reader.next(in);
                        outcome != FrameReader.Outcome.INCOMPLETE;
                        outcome = reader.next(in)) {
                    if (outcome == FrameReader.Outcome.FRAME)
                        received.add(new Sent(reader.frame().header(), reader.frame().body()));
                }
                assertThat(in.readableBytes()).isLessThan(FrameReader.MAX_WIRE_LENGTH);
            }
            assertThat(received).as("seed %d", seed).isEqualTo(sent);
        }
    }

    private static Header header(SplittableRandom random) {
        Version version = random.nextBoolean() ? Version.V2013 : Version.V2019;
        var address = Address.of(hostile(random, version == Version.V2019 ? 10 : 6).hex(), version);
        int total = random.nextBoolean() ? 0 : random.nextInt(0x10000);
        return new Header(
                random.nextInt(0x10000),
                address,
                random.nextInt(0x10000),
                random.nextInt(8),
                total,
                random.nextInt(total + 1));
    }

    /** Random bytes, rich in those that framing treats specially. */
    private static Bytes hostile(SplittableRandom random, int length) {
        byte[] special = {0x7D, 0x7E, 1, 2};
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++)
            bytes[i] =
                    random.nextInt(20) == 0 ? special[random.nextInt(4)] : (byte) random.nextInt();
        return Bytes.copyOf(bytes);
    }

    @Test
    void theShortcutForAGeneralReplyWritesWhatItsLayoutDoes() {
        var random = new SplittableRandom(1);
        for (int i = 0; i < 1000; i++) {
            Header to = header(random);
            var reply =
                    new PlatformReply(random.nextInt(0x10000), to.messageId(), random.nextInt(256));
            ByteBuf out = Unpooled.buffer(0, FrameWriter.MAX_GENERAL_REPLY);

            new FrameWriter()
                    .writeGeneralReply(
                            out,
                            to.address(),
                            to.serial(),
                            reply.replySerial(),
                            reply.replyId(),
                            reply.result());

            assertThat(ByteBufUtil.hexDump(out))
                    .isEqualTo(
                            Frames.wire(
                                    new Packet(
                                            new Header(0x8001, to.address(), to.serial()), reply)));
        }
    }

    @Test
    void leadingZerosDoNotChangeANumber() {
        TerminalNumber number = TerminalNumber.parse("00000000013900000001");

        assertThat(Frames.frame(HEARTBEAT).isFrom(number)).isTrue();
        assertThat(Frames.frame(HEARTBEAT).isFrom(TerminalNumber.parse("10000000013900000001")))
                .isFalse();
        assertThat(number).hasToString("13900000001");
        assertThat(number.digits(Version.V2013)).isEqualTo("013900000001");
        assertThat(TerminalNumber.parse("10000000013900000001"))
                .hasToString("10000000013900000001");
        assertThatThrownBy(() -> Address.of("1234567890123", Version.V2013))
                .hasMessageContaining("12 digits");
    }
}
