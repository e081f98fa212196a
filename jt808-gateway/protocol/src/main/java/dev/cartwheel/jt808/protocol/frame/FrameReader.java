package dev.cartwheel.jt808.protocol.frame;

import io.netty.buffer.ByteBuf;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Finds frames in a stream of bytes, however they are split, joined or mixed with noise.
 *
 * <pre>
 * 7E | header | body | XOR of both | 7E      inside: 7D is sent as 7D 01, and 7E as 7D 02
 * </pre>
 *
 * <p>A reader keeps nothing between calls: the start of an unfinished frame stays in the caller's
 * buffer, which therefore never holds more than {@link #MAX_WIRE_LENGTH} unread bytes after {@link
 * Outcome#INCOMPLETE}. One reader can serve every connection of a thread. It is not thread-safe.
 */
public final class FrameReader {
    /** The longest legal frame, with every byte escaped and both delimiters. */
    public static final int MAX_WIRE_LENGTH = 2 * Header.MAX_FRAME + 2;

    static final byte DELIMITER = 0x7E;
    static final byte ESCAPE = 0x7D;

    private static final int MAX_ESCAPED = MAX_WIRE_LENGTH - 2;
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final VarHandle WORD =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /**
     * What a call found. After anything but {@code INCOMPLETE}, bytes were consumed: call again.
     */
    public enum Outcome {
        FRAME("a frame"),
        INCOMPLETE("the frame has no closing 7e"),
        NOISE("bytes stand outside any frame"),
        TOO_SHORT("the frame is shorter than its header"),
        TOO_LONG("the frame is longer than the protocol allows"),
        BAD_ESCAPE("a 7d is not followed by 01 or 02"),
        BAD_LENGTH("the body is not as long as the header says"),
        BAD_CHECKSUM("the checksum is wrong");

        private final String description;

        Outcome(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }

    private final byte[] scratch = new byte[MAX_ESCAPED + Long.BYTES];
    private final Frame frame = new Frame(scratch);
    private final boolean lenient;

    private FrameReader(boolean lenient) {
        this.lenient = lenient;
    }

    public static FrameReader strict() {
        return new FrameReader(false);
    }

    /** Also accepts an unescaped 7D and a wrong length field, provided that the checksum holds. */
    public static FrameReader lenient() {
        return new FrameReader(true);
    }

    /** The frame found by the last call that returned {@link Outcome#FRAME}. */
    public Frame frame() {
        return frame;
    }

    /** Consumes the next frame or the next run of bad bytes. */
    public Outcome next(ByteBuf in) {
        int end = in.writerIndex();
        int start = in.readerIndex();
        while (start < end && in.getByte(start) == DELIMITER) start++;
        boolean opened = start > in.readerIndex();

        int window = Math.min(end - start, MAX_ESCAPED + 1);
        int close = in.indexOf(start, start + window, DELIMITER);
        if (close < 0 && window <= MAX_ESCAPED) {
            in.readerIndex(opened ? start - 1 : start);
            return Outcome.INCOMPLETE;
        }
        if (close < 0) {
            in.readerIndex(start + window);
            return opened ? Outcome.TOO_LONG : Outcome.NOISE;
        }

        // Bytes without an opening delimiter are tried too: the last one consumed may have been
        // theirs, after a frame that was cut short or from a sender that shares delimiters.
        in.getBytes(start, scratch, 0, close - start);
        Outcome outcome = check(close - start);
        boolean noise = outcome != Outcome.FRAME && !opened;
        in.readerIndex(noise ? close : close + 1);
        return noise ? Outcome.NOISE : outcome;
    }

    private Outcome check(int escapedLength) {
        // Eight bytes at a time: the XOR of them all, and whether any is an escape.
        WORD.set(scratch, escapedLength, 0L);
        long sum = 0;
        long escapes = 0;
        for (int at = 0; at < escapedLength; at += Long.BYTES) {
            long word = (long) WORD.get(scratch, at);
            long zeroAtEscape = word ^ (ONES * ESCAPE);
            escapes |= (zeroAtEscape - ONES) & ~zeroAtEscape;
            sum ^= word;
        }
        if ((escapes & (ONES << 7)) != 0) return unescapeAndCheck(escapedLength);
        sum ^= sum >>> 32;
        sum ^= sum >>> 16;
        return verdict(escapedLength, (byte) (sum ^ (sum >>> 8)));
    }

    private Outcome unescapeAndCheck(int escapedLength) {
        int length = 0;
        byte sum = 0;
        for (int at = 0; at < escapedLength; at++) {
            byte value = scratch[at];
            if (value == ESCAPE) {
                byte code = scratch[at + 1];
                if (code == 1 || code == 2) {
                    value = code == 1 ? ESCAPE : DELIMITER;
                    at++;
                } else if (!lenient) {
                    return Outcome.BAD_ESCAPE;
                }
            }
            scratch[length++] = value;
            sum ^= value;
        }
        return verdict(length, sum);
    }

    private Outcome verdict(int length, byte sum) {
        if (!frame.locate(length - 1)) return Outcome.TOO_SHORT;
        if (frame.bodyLength() > Header.MAX_BODY) return Outcome.TOO_LONG;
        if (!lenient && !frame.hasDeclaredLength()) return Outcome.BAD_LENGTH;
        return sum == 0 ? Outcome.FRAME : Outcome.BAD_CHECKSUM;
    }
}
