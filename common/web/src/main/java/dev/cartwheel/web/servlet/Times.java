package dev.cartwheel.web.servlet;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;

/** Reads times in queries and bodies alike: ISO-8601 with an offset, never a bare number. */
public final class Times extends ValueDeserializer<Instant> {
    private static final Instant FIRST = Instant.parse("1000-01-01T00:00:00Z");
    private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999Z");

    /** Whether MySQL has room for it. */
    public static boolean isStorable(Instant time) {
        return !time.isBefore(FIRST) && !time.truncatedTo(ChronoUnit.MILLIS).isAfter(LAST);
    }

    static Instant parse(String text) {
        // An unescaped "+08:00" in a query arrives as " 08:00", and can mean nothing else.
        Instant time =
                OffsetDateTime.parse(text.replaceFirst(" (?=\\d\\d:\\d\\d$)", "+")).toInstant();
        if (!isStorable(time)) {
            throw new DateTimeException("MySQL holds only the years 1000 to 9999");
        }
        // Many languages' greatest time has finer digits, which MySQL would round up to year 10000.
        return time.isAfter(LAST) ? LAST : time;
    }

    @Override
    public Instant deserialize(JsonParser parser, DeserializationContext context) {
        try {
            return parse(parser.getString());
        } catch (DateTimeException e) {
            throw context.weirdStringException(parser.getString(), Instant.class, e.getMessage());
        }
    }
}
