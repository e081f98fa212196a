package dev.cartwheel.jt808.protocol.layout;

import java.util.Arrays;

/** A body being written. */
final class Output extends Cursor {
    private byte[] array = new byte[64];
    private int size;

    /** Where a count that stands ahead of its list is to be filled in. */
    int countAt;

    /** Whether a {@link Wire.Trailing} field of the current record was left out. */
    boolean ended;

    Output(Version version) {
        super(version);
    }

    static long largest(int width) {
        return (1L << (8 * width)) - 1;
    }

    int size() {
        return size;
    }

    /** Appends zeros and returns where they start. */
    int reserve(int length) {
        if (size + length > array.length) array = Arrays.copyOf(array, 2 * (size + length));
        size += length;
        return size - length;
    }

    void unsigned(int width, long value) {
        fill(reserve(width), width, value);
    }

    void fill(int at, int width, long value) {
        for (int i = 0; i < width; i++) array[at + i] = (byte) (value >>> (8 * (width - 1 - i)));
    }

    void bytes(byte[] bytes) {
        int at = reserve(bytes.length);
        System.arraycopy(bytes, 0, array, at, bytes.length);
    }

    /** Fills in the length of everything that was written after a reserved prefix. */
    void closePrefix(int at, int width) {
        int length = size - at - width;
        if (length > largest(width)) throw tooLong(length, largest(width));
        fill(at, width, length);
    }

    static FieldException tooLong(int length, long most) {
        return new FieldException("takes " + length + " bytes but at most " + most + " fit");
    }

    Bytes toBytes() {
        return Bytes.copyOf(array, 0, size);
    }
}
