package dev.cartwheel.jt808.server;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * The JSON value of a record on {@code terminal-messages}: what one terminal sent in one read.
 * {@link RecordWriter} writes it.
 *
 * @param terminal without leading zeros; also the record's key
 * @param version of the header: 2013 (which 2011 shares) or 2019
 */
public record TerminalRecord(
        int schemaVersion,
        String terminal,
        String version,
        long receivedAtMs,
        List<Item> messages) {
    static final int SCHEMA_VERSION = 1;

    private static final ObjectReader JSON =
            JsonMapper.builder()
                    .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                    .build()
                    .readerFor(TerminalRecord.class);

    /**
     * A whole message, or a piece of a split one. The piece that completes a message is followed by
     * the whole, which has the {@code packageTotal} but no {@code packageIndex}.
     */
    public record Item(
            String messageId, int serial, int packageTotal, int packageIndex, String bodyHex) {}

    /**
     * @throws IllegalArgumentException if the value is not such a record
     */
    public static TerminalRecord parse(byte @Nullable [] value) {
        try {
            TerminalRecord record = value == null ? null : JSON.readValue(value);
            if (record == null || record.schemaVersion != SCHEMA_VERSION) {
                throw new IllegalArgumentException(
                        "Not a terminal record of schemaVersion " + SCHEMA_VERSION);
            }
            return record;
        } catch (JacksonException e) {
            throw new IllegalArgumentException("Not a terminal record: " + e.getMessage(), e);
        }
    }
}
