package dev.cartwheel.jt808.protocol.layout;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * GBK that loses nothing. Terminals put binary into text fields, so a byte that is not GBK becomes
 * the private-use character U+F700 plus its value, and is written back as that byte.
 */
final class Gbk {
    private static final Charset GBK = Charset.forName("GBK");
    private static final int STRAY = 0xF700;

    private Gbk() {}

    static String decode(byte[] bytes, int from, int to) {
        String whole = exactly(bytes, from, to);
        if (whole != null) return whole;
        var text = new StringBuilder();
        for (int at = from; at < to; at++) {
            String pair = bytes[at] < 0 && at + 1 < to ? exactly(bytes, at, at + 2) : null;
            if (pair != null) {
                text.append(pair);
                at++;
            } else {
                text.append((char) (bytes[at] < 0 ? STRAY + (bytes[at] & 0xFF) : bytes[at]));
            }
        }
        return text.toString();
    }

    static byte[] encode(String text) {
        var bytes = new ByteArrayOutputStream(text.length());
        for (int character : text.codePoints().toArray()) {
            if (character < 0x80 || (character >= STRAY + 0x80 && character <= STRAY + 0xFF)) {
                bytes.write(character);
                continue;
            }
            byte[] pair = Character.toString(character).getBytes(GBK);
            if (pair.length != 2) {
                throw new FieldException(
                        "holds U+%04X, which GBK does not have".formatted(character));
            }
            bytes.writeBytes(pair);
        }
        return bytes.toByteArray();
    }

    private static @Nullable String exactly(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, GBK);
        byte[] back = text.getBytes(GBK);
        return Arrays.equals(back, 0, back.length, bytes, from, to) ? text : null;
    }
}
