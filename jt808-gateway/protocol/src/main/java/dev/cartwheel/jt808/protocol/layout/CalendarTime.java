package dev.cartwheel.jt808.protocol.layout;

import java.time.Instant;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * One end of a time window: {@code YYMMDDhhmmss} in UTC+8, where leading parts left at zero make it
 * recur. JSON gives it as an ISO time, as {@code "08:30:00"} for every day, or as the twelve
 * digits.
 */
public record CalendarTime(String digits) {
    private static final Time TIME = new Time(Time.CHINA, false);
    private static final Pattern DIGITS = Pattern.compile("[0-9a-f]{12}");
    private static final Pattern DAILY =
            Pattern.compile("0{6}([01]\\d|2[0-3])([0-5]\\d)([0-5]\\d)");
    private static final Pattern CLOCK = Pattern.compile("([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d)?");

    public CalendarTime {
        if (!DIGITS.matcher(digits).matches()) throw new FieldException("must be twelve digits");
    }

    public static CalendarTime at(Instant time) {
        var out = new Output(Version.V2013);
        TIME.write(time, out);
        return new CalendarTime(out.toBytes().hex());
    }

    public static CalendarTime daily(LocalTime time) {
        return new CalendarTime(DateTimeFormatter.ofPattern("'000000'HHmmss").format(time));
    }

    /** The moment meant, unless this time recurs. */
    public Optional<Instant> instant() {
        return Optional.ofNullable(TIME.parse(Bytes.ofHex(digits).array, 0));
    }

    record Form() implements Codec {
        @Override
        public Object read(Input in) {
            return new CalendarTime(Bytes.copyOf(in.array, in.take(Time.BYTES), Time.BYTES).hex());
        }

        @Override
        public void write(Object value, Output out) {
            out.bytes(Bytes.ofHex(((CalendarTime) value).digits).array);
        }

        @Override
        public JsonNode toJson(Object value) {
            var time = (CalendarTime) value;
            return time.instant()
                    .map(TIME::toJson)
                    .orElseGet(() ->
                            StringNode.valueOf(
                                    DAILY.matcher(time.digits).replaceFirst("$1:$2:$3")));
        }

        @Override
        public Object fromJson(JsonNode json, Keys keys) {
            String text = Strings.text(json);
            if (DIGITS.matcher(text).matches()) return new CalendarTime(text);
            if (CLOCK.matcher(text).matches()) return daily(LocalTime.parse(text));
            return at((Instant) TIME.fromJson(json, keys));
        }
    }
}
