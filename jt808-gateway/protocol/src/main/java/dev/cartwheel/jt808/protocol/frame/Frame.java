package dev.cartwheel.jt808.protocol.frame;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * A view of the frame that a {@link FrameReader} found last: unescaped, with a good checksum. It is
 * overwritten by the reader's next call. Methods that return a number allocate nothing.
 */
public final class Frame {
    private static final VarHandle SHORT =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final byte[] array;
    private int attributes;
    private int serialAt;
    private int bodyOffset;
    private int bodyLength;

    Frame(byte[] array) {
        this.array = array;
    }

    /** Takes in the first bytes of the array, less the checksum; false if they hold no header. */
    boolean locate(int length) {
        attributes = u16(2);
        serialAt = isVersioned() ? 15 : 10;
        bodyOffset = serialAt + (isSplit() ? 6 : 2);
        bodyLength = length - bodyOffset;
        return bodyLength >= 0;
    }

    boolean hasDeclaredLength() {
        return bodyLength == (attributes & Header.MAX_BODY);
    }

    public int messageId() {
        return u16(0);
    }

    public int serial() {
        return u16(serialAt);
    }

    public Version version() {
        return isVersioned() ? Version.V2019 : Version.V2013;
    }

    public int encryption() {
        return (attributes >>> Header.ENCRYPTION_SHIFT) & 7;
    }

    public boolean isPiece() {
        return packageTotal() != 0 || packageIndex() != 0;
    }

    public int packageTotal() {
        return isSplit() ? u16(serialAt + 2) : 0;
    }

    public int packageIndex() {
        return isSplit() ? u16(serialAt + 4) : 0;
    }

    /** Whether the header carries this number, under either version. */
    public boolean isFrom(TerminalNumber number) {
        return numberLow() == number.low() && numberHigh() == number.high();
    }

    public Address address() {
        return new Address(
                new TerminalNumber(numberHigh(), numberLow()),
                version(),
                isVersioned() ? array[4] & 0xFF : 0);
    }

    public Header header() {
        return new Header(
                messageId(), address(), serial(), encryption(), packageTotal(), packageIndex());
    }

    /** A copy of the body. */
    public Bytes body() {
        return Bytes.copyOf(array, bodyOffset, bodyLength);
    }

    /**
     * The reader's own array: the header from index 0, then the body. Not to be changed or kept.
     */
    public byte[] array() {
        return array;
    }

    public int bodyOffset() {
        return bodyOffset;
    }

    public int bodyLength() {
        return bodyLength;
    }

    private boolean isVersioned() {
        return (attributes & Header.VERSIONED) != 0;
    }

    private boolean isSplit() {
        return (attributes & Header.SPLIT) != 0;
    }

    private int numberHigh() {
        return isVersioned() ? u16(5) : 0;
    }

    private long numberLow() {
        long lastEight = (long) LONG.get(array, serialAt - 8);
        return isVersioned() ? lastEight : lastEight & 0xFFFF_FFFF_FFFFL;
    }

    private int u16(int at) {
        return (short) SHORT.get(array, at) & 0xFFFF;
    }
}
