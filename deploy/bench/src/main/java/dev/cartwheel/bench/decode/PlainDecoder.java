package dev.cartwheel.bench.decode;

import dev.cartwheel.jt808.protocol.frame.FrameReader;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;

/**
 * The decoder that one would write by hand with Netty for this one message, under a 2013 header.
 */
final class PlainDecoder implements Decoder {
    private record Report(
            int messageId,
            String terminal,
            int serial,
            long alarm,
            long status,
            long latitude,
            long longitude,
            int altitude,
            int speed,
            int heading,
            LocalDateTime time,
            Map<Integer, Long> items) {}

    private final ByteBuf plain = Unpooled.buffer(FrameReader.MAX_WIRE_LENGTH);

    @Override
    public String name() {
        return "a hand-written Netty decoder of 0x0200 alone";
    }

    @Override
    public Object decode(ByteBuf frame) {
        unescape(frame);
        int messageId = plain.readUnsignedShort();
        int bodyLength = plain.readUnsignedShort() & 0x3FF;
        String terminal = ByteBufUtil.hexDump(plain, plain.readerIndex(), 6);
        int serial = plain.skipBytes(6).readUnsignedShort();
        if (plain.readableBytes() != bodyLength) throw new IllegalArgumentException("wrong length");
        return new Report(
                messageId,
                terminal,
                serial,
                plain.readUnsignedInt(),
                plain.readUnsignedInt(),
                plain.readUnsignedInt(),
                plain.readUnsignedInt(),
                plain.readUnsignedShort(),
                plain.readUnsignedShort(),
                plain.readUnsignedShort(),
                LocalDateTime.of(2000 + bcd(), bcd(), bcd(), bcd(), bcd(), bcd()),
                items());
    }

    private void unescape(ByteBuf frame) {
        plain.clear();
        int sum = 0;
        frame.skipBytes(1);
        for (int value = frame.readByte(); value != 0x7E; value = frame.readByte()) {
            int unescaped = value == 0x7D ? 0x7C + frame.readByte() : value;
            plain.writeByte(unescaped);
            sum ^= unescaped;
        }
        if (sum != 0) throw new IllegalArgumentException("wrong checksum");
        plain.writerIndex(plain.writerIndex() - 1);
    }

    private int bcd() {
        int pair = plain.readUnsignedByte();
        return (pair >> 4) * 10 + (pair & 0xF);
    }

    private Map<Integer, Long> items() {
        var items = new HashMap<Integer, Long>();
        while (plain.isReadable()) {
            int id = plain.readUnsignedByte();
            long value = 0;
            for (int left = plain.readUnsignedByte(); left > 0; left--)
                value = (value << 8) | plain.readUnsignedByte();
            items.put(id, value);
        }
        return items;
    }

    @Override
    public Facts facts(Object decoded) {
        var report = (Report) decoded;
        return new Facts(report.serial(), report.latitude(), report.speed(), report.items().size());
    }
}
