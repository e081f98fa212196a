package dev.cartwheel.bench.decode;

import dev.cartwheel.jt808.protocol.Packet;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.location.Location;
import io.netty.buffer.ByteBuf;

/** Ours: finds the frame, checks it, and decodes header, position and items to typed records. */
final class LayoutDecoder implements Decoder {
    private final Protocol protocol = Protocol.standard();
    private final FrameReader reader = FrameReader.strict();

    @Override
    public String name() {
        return "Cartwheel";
    }

    @Override
    public Object decode(ByteBuf frame) {
        if (reader.next(frame) != FrameReader.Outcome.FRAME)
            throw new IllegalStateException("not a frame");
        return protocol.decode(reader.frame());
    }

    @Override
    public Facts facts(Object decoded) {
        var packet = (Packet) decoded;
        var location = (Location) packet.body();
        return new Facts(
                packet.header().serial(),
                Math.round(location.latitude() * 1e6),
                (int) Math.round(location.speedKmh() * 10),
                (int) location.extras().stream().filter(item -> !item.key().isRaw()).count());
    }
}
