package dev.cartwheel.jt808.protocol.layout;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Six BCD bytes, {@code YYMMDDhhmmss}, in a fixed zone. What is not a real date reads as null. */
record Time(int offsetSeconds, boolean nullable) implements Codec {
    static final int BYTES = 6;
    static final int CHINA = 8 * 3600;

    private static final int FIRST_YEAR = 2000;
    private static final int MONTHS = 100 * 12;

    /** The epoch day on which each month of the century starts, and the one after its last. */
    private static final int[] MONTH_STARTS =
            IntStream.rangeClosed(0, MONTHS)
                    .map(i -> (int) LocalDate.of(FIRST_YEAR, 1, 1).plusMonths(i).toEpochDay())
                    .toArray();

    @Override
    public @Nullable Object read(Input in) {
        Instant time = parse(in.array, in.take(BYTES));
        if (time == null && !nullable) throw new FieldException("is not a real date and time");
        return time;
    }

    @Override
    public void skip(Input in) {
        if (nullable) in.take(BYTES);
        else read(in);
    }

    @Override
    public void write(Object value, Output out) {
        OffsetDateTime time = local((Instant) value);
        out.unsigned(1, bcd(time.getYear() - FIRST_YEAR));
        out.unsigned(1, bcd(time.getMonthValue()));
        out.unsigned(1, bcd(time.getDayOfMonth()));
        out.unsigned(1, bcd(time.getHour()));
        out.unsigned(1, bcd(time.getMinute()));
        out.unsigned(1, bcd(time.getSecond()));
    }

    @Override
    public void writeNull(Output out) {
        if (!nullable) Codec.super.writeNull(out);
        out.reserve(BYTES);
    }

    @Override
    public JsonNode toJson(Object value) {
        return StringNode.valueOf(
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(local((Instant) value)));
    }

    @Override
    public Object fromJson(JsonNode json, Keys keys) {
        try {
            return OffsetDateTime.parse(Strings.text(json)).toInstant();
        } catch (DateTimeException e) {
            throw new FieldException(
                    "must be a time with an offset, such as 2025-06-01T08:30:00+08:00");
        }
    }

    @Nullable Instant parse(byte[] bytes, int at) {
        int year = digits(bytes[at]);
        int month = digits(bytes[at + 1]);
        int day = digits(bytes[at + 2]);
        int hour = digits(bytes[at + 3]);
        int minute = digits(bytes[at + 4]);
        int second = digits(bytes[at + 5]);
        if (year > 99 || month < 1 || month > 12 || day < 1) return null;
        if (hour > 23 || minute > 59 || second > 59) return null;
        int monthIndex = year * 12 + month - 1;
        long epochDay = MONTH_STARTS[monthIndex] + day - 1L;
        if (epochDay >= MONTH_STARTS[monthIndex + 1]) return null;
        return Instant.ofEpochSecond(
                ((epochDay * 24 + hour) * 60 + minute) * 60 + second - offsetSeconds);
    }

    private OffsetDateTime local(Instant time) {
        long epochDay = Math.floorDiv(time.getEpochSecond() + offsetSeconds, 86_400);
        if (epochDay < MONTH_STARTS[0] || epochDay >= MONTH_STARTS[MONTHS]) {
            throw new FieldException("must be in the years 2000 to 2099");
        }
        return time.atOffset(ZoneOffset.ofTotalSeconds(offsetSeconds));
    }

    /** The value of two BCD digits; above 99 if either is not a digit. */
    private static int digits(byte pair) {
        int ones = pair & 0xF;
        return ones > 9 ? 100 : ((pair >> 4) & 0xF) * 10 + ones;
    }

    private static int bcd(int value) {
        return ((value / 10) << 4) | (value % 10);
    }
}
