package dev.cartwheel.web.servlet;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** Reads times in queries and bodies alike: ISO-8601 with an offset, never a bare number. */
final class Times extends JsonDeserializer<Instant> {
    static Instant parse(String text) {
        // An unescaped "+08:00" in a query arrives as " 08:00", and can mean nothing else.
        OffsetDateTime time = OffsetDateTime.parse(text.replaceFirst(" (?=\\d\\d:\\d\\d$)", "+"));
        int year = time.withOffsetSameInstant(ZoneOffset.UTC).getYear();
        if (year < 1000 || year > 9999) {
            throw new DateTimeException("MySQL holds no year " + year);
        }
        return time.toInstant();
    }

    @Override
    public Instant deserialize(JsonParser parser, DeserializationContext context)
            throws IOException {
        try {
            return parse(parser.getText());
        } catch (DateTimeException e) {
            throw context.weirdStringException(parser.getText(), Instant.class, e.getMessage());
        }
    }
}
