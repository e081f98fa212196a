package dev.cartwheel.jt808.protocol.layout;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A position in a body. Every read is checked against the limit before anything is allocated. */
final class Input extends Cursor {
    private static final VarHandle SHORT =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT =
            MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    final byte[] array;
    final Keys keys;
    int position;
    int limit;

    /** A count that was read ahead of its list. */
    long count;

    Input(byte[] array, int offset, int length, Version version, Keys keys) {
        super(version);
        this.array = array;
        this.keys = keys;
        position = offset;
        limit = offset + length;
    }

    int remaining() {
        return limit - position;
    }

    /** Steps over some bytes and returns where they start. */
    int take(long length) {
        if (length > remaining()) throw cutShort(length);
        int start = position;
        position = start + (int) length;
        return start;
    }

    long unsigned(int width) {
        int at = take(width);
        if (width == 1) return array[at] & 0xFF;
        if (width == 2) return (short) SHORT.get(array, at) & 0xFFFF;
        return (int) INT.get(array, at) & 0xFFFF_FFFFL;
    }

    Bytes rest() {
        int length = remaining();
        return Bytes.copyOf(array, take(length), length);
    }

    /** Confines reading to the next bytes, and returns the limit to give to {@link #leave}. */
    int enter(long length) {
        if (length > remaining()) throw cutShort(length);
        int outer = limit;
        limit = position + (int) length;
        return outer;
    }

    void leave(int outerLimit) {
        requireEnd();
        limit = outerLimit;
    }

    void requireEnd() {
        if (position != limit) {
            throw new FieldException("has " + remaining() + " more bytes than its layout");
        }
    }

    private FieldException cutShort(long length) {
        return new FieldException("needs " + length + " bytes but has " + remaining());
    }
}
