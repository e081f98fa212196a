package dev.cartwheel.jt808.protocol.frame;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import java.util.Objects;

/**
 * An encoded message and its place in the sender's numbering. A body too long for one frame is cut
 * into pieces that take consecutive serials. Keeping it allows any piece to be resent unchanged.
 */
public record Outgoing(int messageId, Address address, int firstSerial, Bytes body) {
    private static final int MAX_BYTES = 0xFFFF * Header.MAX_BODY;

    public Outgoing {
        if (body.length() > MAX_BYTES)
            throw new FieldException("", "is longer than " + MAX_BYTES + " bytes");
        firstSerial &= 0xFFFF;
    }

    /** How many frames, and so how many serials, the message takes. */
    public int pieces() {
        return Math.max(1, Math.ceilDiv(body.length(), Header.MAX_BODY));
    }

    /** The serial of the sender's next message. */
    public int nextSerial() {
        return (firstSerial + pieces()) & 0xFFFF;
    }

    /** The piece that has a serial, counted from 1; 0 if none has. */
    public int indexOf(int serial) {
        int distance = (serial - firstSerial) & 0xFFFF;
        return distance < pieces() ? distance + 1 : 0;
    }

    Header header(int index) {
        int serial = (firstSerial + Objects.checkIndex(index - 1, pieces())) & 0xFFFF;
        return pieces() == 1
                ? new Header(messageId, address, serial)
                : new Header(messageId, address, serial, 0, pieces(), index);
    }

    Bytes piece(int index) {
        int offset = (index - 1) * Header.MAX_BODY;
        return body.slice(offset, Math.min(Header.MAX_BODY, body.length() - offset));
    }
}
