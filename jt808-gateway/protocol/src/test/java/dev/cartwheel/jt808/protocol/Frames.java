package dev.cartwheel.jt808.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.message.Message;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/** Shorthand for tests that speak in hex. */
public final class Frames {
    public static final Protocol PROTOCOL = Protocol.standard();
    private static final ObjectMapper MAPPER =
            JsonMapper.builder()
                    .enable(JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
                    .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
                    .build();

    private Frames() {}

    public static Bytes bytes(String hex) {
        return Bytes.ofHex(hex.replace(" ", ""));
    }

    public static ByteBuf buffer(String hex) {
        return Unpooled.wrappedBuffer(bytes(hex).toArray());
    }

    public static Frame frame(String hex) {
        var reader = FrameReader.strict();
        assertThat(reader.next(buffer(hex))).isEqualTo(FrameReader.Outcome.FRAME);
        return reader.frame();
    }

    public static Packet decode(String hex) {
        return PROTOCOL.decode(frame(hex));
    }

    public static String wire(Header header, Bytes body) {
        ByteBuf out = Unpooled.buffer();
        new FrameWriter().write(out, header, body);
        return ByteBufUtil.hexDump(out);
    }

    public static String wire(Packet packet) {
        return wire(packet.header(), PROTOCOL.encode(packet.body(), packet.header().version()));
    }

    /** Decodes a frame, and checks that it is well formed and encodes back to the same bytes. */
    public static Message roundTrip(String hex) {
        Packet packet = decode(hex);
        assertThat(PROTOCOL.isWellFormed(frame(hex))).isTrue();
        assertThat(wire(packet)).isEqualTo(hex);
        return packet.body();
    }

    /** Parses JSON whose names need no quotes and whose strings may have single ones. */
    public static JsonNode json(String text) {

        return MAPPER.readTree(text);
    }
}
