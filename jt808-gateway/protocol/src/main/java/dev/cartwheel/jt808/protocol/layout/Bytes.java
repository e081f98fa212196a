package dev.cartwheel.jt808.protocol.layout;

import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Immutable bytes that compare by content. */
public final class Bytes {
    public static final Bytes EMPTY = new Bytes(new byte[0]);

    final byte[] array;

    private Bytes(byte[] array) {
        this.array = array;
    }

    public static Bytes copyOf(byte[] source) {
        return copyOf(source, 0, source.length);
    }

    public static Bytes copyOf(byte[] source, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, source.length);
        return length == 0 ? EMPTY : new Bytes(Arrays.copyOfRange(source, offset, offset + length));
    }

    /** Parses pairs of hex digits in either case. */
    public static Bytes ofHex(String hex) {
        return new Bytes(HexFormat.of().parseHex(hex));
    }

    public static Bytes join(Collection<Bytes> parts) {
        byte[] whole = new byte[parts.stream().mapToInt(Bytes::length).sum()];
        int at = 0;
        for (Bytes part : parts) {
            part.copyTo(whole, at);
            at += part.length();
        }
        return new Bytes(whole);
    }

    public int length() {
        return array.length;
    }

    /** The unsigned byte at an index. */
    public int at(int index) {
        return array[index] & 0xFF;
    }

    public Bytes slice(int offset, int length) {
        return offset == 0 && length == array.length ? this : copyOf(array, offset, length);
    }

    public void copyTo(byte[] target, int offset) {
        System.arraycopy(array, 0, target, offset, array.length);
    }

    public byte[] toArray() {
        return array.clone();
    }

    public String hex() {
        return HexFormat.of().formatHex(array);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && Arrays.equals(array, bytes.array);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(array);
    }

    @Override
    public String toString() {
        return hex();
    }
}
