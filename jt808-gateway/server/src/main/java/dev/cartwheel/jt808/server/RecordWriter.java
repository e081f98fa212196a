package dev.cartwheel.jt808.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cartwheel.jt808.protocol.layout.Version;
import java.util.Arrays;

/**
 * Writes {@link TerminalRecord}s straight from frames. Nothing in one needs escaping, and a JSON
 * library would take most of the time that a report may cost.
 */
final class RecordWriter {
    private static final int USUAL_BYTES = 32 << 10;

    /** More than the names and numbers of a record's head and one of its messages. */
    private static final int FRAMING_BYTES = 256;

    private static final byte[] HEAD =
            ascii("{\"schemaVersion\":" + TerminalRecord.SCHEMA_VERSION + ",\"terminal\":\"");
    private static final byte[] AS_2013 = ascii("\",\"version\":\"2013\",\"receivedAtMs\":");
    private static final byte[] AS_2019 = ascii("\",\"version\":\"2019\",\"receivedAtMs\":");
    private static final byte[] MESSAGES = ascii(",\"messages\":[");
    private static final byte[] MESSAGE_ID = ascii("{\"messageId\":\"0x");
    private static final byte[] SERIAL = ascii("\",\"serial\":");
    private static final byte[] TOTAL = ascii(",\"packageTotal\":");
    private static final byte[] INDEX = ascii(",\"packageIndex\":");
    private static final byte[] BODY = ascii(",\"bodyHex\":\"");
    private static final byte[] LOWER = ascii("0123456789abcdef");
    private static final byte[] UPPER = ascii("0123456789ABCDEF");

    private byte[] json = new byte[USUAL_BYTES];
    private int length;

    boolean isEmpty() {
        return length == 0;
    }

    void begin(byte[] terminal, Version version, long receivedAtMs) {
        put(HEAD);
        put(terminal);
        put(version == Version.V2019 ? AS_2019 : AS_2013);
        putNumber(receivedAtMs);
        put(MESSAGES);
    }

    void add(int messageId, int serial, int total, int index, byte[] array, int offset, int count) {
        int needed = length + 2 * count + FRAMING_BYTES;
        if (needed > json.length) {
            json = Arrays.copyOf(json, Math.max(needed, 2 * json.length));
        }
        put(MESSAGE_ID);
        for (int shift = 12; shift >= 0; shift -= 4) {
            json[length++] = UPPER[(messageId >>> shift) & 15];
        }
        put(SERIAL);
        putNumber(serial);
        if (total != 0) {
            put(TOTAL);
            putNumber(total);
        }
        if (index != 0) {
            put(INDEX);
            putNumber(index);
        }
        put(BODY);
        byte[] out = json;
        int at = length;
        for (int i = offset; i < offset + count; i++) {
            out[at++] = LOWER[(array[i] >> 4) & 15];
            out[at++] = LOWER[array[i] & 15];
        }
        out[at++] = '"';
        out[at++] = '}';
        out[at++] = ',';
        length = at;
    }

    /** Gives the record, which must have a message, and is then ready for the next. */
    byte[] finish() {
        json[length - 1] = ']';
        json[length++] = '}';
        byte[] value = Arrays.copyOf(json, length);
        length = 0;
        if (json.length > USUAL_BYTES) {
            json = new byte[USUAL_BYTES];
        }
        return value;
    }

    private void put(byte[] text) {
        System.arraycopy(text, 0, json, length, text.length);
        length += text.length;
    }

    private void putNumber(long value) {
        int digits = 1;
        for (long power = 10; power <= value; power *= 10) {
            digits++;
        }
        length += digits;
        long rest = value;
        for (int at = length - 1; at >= length - digits; at--, rest /= 10) {
            json[at] = (byte) ('0' + rest % 10);
        }
    }

    private static byte[] ascii(String text) {
        return text.getBytes(US_ASCII);
    }
}
