package dev.cartwheel.bench.decode;

import io.netty.buffer.ByteBuf;

/** One way to turn a frame of 0x0200 into objects. */
interface Decoder {
    /** What an audit compares, in the units of the wire. */
    record Facts(int serial, long latitude, int speed, int items) {}

    String name();

    Object decode(ByteBuf frame);

    Facts facts(Object decoded);
}
