package dev.cartwheel.jt808.protocol.frame;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import io.netty.buffer.ByteBuf;

/** Writes frames without allocating. One writer can serve a whole thread. Not thread-safe. */
public final class FrameWriter {
    /** The most bytes that {@link #writeGeneralReply} can write. */
    public static final int MAX_GENERAL_REPLY = 2 * (17 + 5 + 1) + 2;

    private static final int GENERAL_REPLY = 0x8001;

    private final byte[] wire = new byte[FrameReader.MAX_WIRE_LENGTH];
    private int length;
    private int sum;

    /** Writes one frame, whose body is at most {@link Header#MAX_BODY} bytes. */
    public void write(ByteBuf out, Header header, Bytes body) {
        if (body.length() > Header.MAX_BODY) {
            throw new IllegalArgumentException(
                    "a frame holds " + Header.MAX_BODY + " bytes, not " + body.length());
        }
        int attributes = body.length() | (header.encryption() << Header.ENCRYPTION_SHIFT);
        open(
                header.messageId(),
                header.isPiece() ? attributes | Header.SPLIT : attributes,
                header.address(),
                header.serial());
        if (header.isPiece()) {
            put(header.packageTotal(), 2);
            put(header.packageIndex(), 2);
        }
        for (int i = 0; i < body.length(); i++) put(body.at(i));
        close(out);
    }

    /** Writes every piece of a message. */
    public void write(ByteBuf out, Outgoing message) {
        for (int index = 1; index <= message.pieces(); index++) write(out, message, index);
    }

    /** Writes one piece of a message, counted from 1, exactly as it was or would be sent first. */
    public void write(ByteBuf out, Outgoing message, int index) {
        write(out, message.header(index), message.piece(index));
    }

    /** Writes a 0x8001, which a platform does for every report, with no object in between. */
    public void writeGeneralReply(
            ByteBuf out, Address to, int serial, int replySerial, int replyId, int result) {
        open(GENERAL_REPLY, 5, to, serial);
        put(replySerial, 2);
        put(replyId, 2);
        put(result, 1);
        close(out);
    }

    private void open(int messageId, int attributes, Address address, int serial) {
        wire[0] = FrameReader.DELIMITER;
        length = 1;
        sum = 0;
        put(messageId, 2);
        if (address.version() == Version.V2019) {
            put(attributes | Header.VERSIONED, 2);
            put(address.revision(), 1);
            put(address.number().high(), 2);
            put(address.number().low(), 8);
        } else {
            put(attributes, 2);
            put(address.number().low(), 6);
        }
        put(serial, 2);
    }

    private void close(ByteBuf out) {
        put(sum);
        wire[length++] = FrameReader.DELIMITER;
        out.writeBytes(wire, 0, length);
    }

    private void put(long value, int width) {
        for (int shift = 8 * (width - 1); shift >= 0; shift -= 8)
            put((int) (value >>> shift) & 0xFF);
    }

    private void put(int value) {
        sum ^= value;
        if (value == FrameReader.ESCAPE || value == FrameReader.DELIMITER) {
            wire[length++] = FrameReader.ESCAPE;
            wire[length++] = (byte) (value == FrameReader.ESCAPE ? 1 : 2);
        } else {
            wire[length++] = (byte) value;
        }
    }
}
