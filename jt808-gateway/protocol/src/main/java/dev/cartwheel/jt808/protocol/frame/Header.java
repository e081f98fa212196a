package dev.cartwheel.jt808.protocol.frame;

import dev.cartwheel.jt808.protocol.layout.Version;

/**
 * A frame's header.
 *
 * @param encryption the three encryption bits; 0 for a plain body
 * @param packageTotal the number of pieces, or 0 when the message is not split
 * @param packageIndex which piece this is, from 1; 0 when the message is not split
 */
public record Header(
        int messageId,
        Address address,
        int serial,
        int encryption,
        int packageTotal,
        int packageIndex) {
    /** The most bytes of body that one frame holds. */
    public static final int MAX_BODY = 0x3FF;

    static final int ENCRYPTION_SHIFT = 10;
    static final int SPLIT = 1 << 13;
    static final int VERSIONED = 1 << 14;

    /** The longest header, body and checksum, before escaping. */
    static final int MAX_FRAME = 21 + MAX_BODY + 1;

    public Header {
        if ((messageId | serial | packageTotal | packageIndex) >>> 16 != 0
                || encryption >>> 3 != 0) {
            throw new IllegalArgumentException("a header field is out of range");
        }
    }

    /** The header of a plain message in one frame. */
    public Header(int messageId, Address address, int serial) {
        this(messageId, address, serial, 0, 0, 0);
    }

    public Version version() {
        return address.version();
    }

    public boolean isPiece() {
        return packageTotal != 0 || packageIndex != 0;
    }
}
