package dev.cartwheel.jt808.protocol.layout;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.LongNode;

/** Codecs of numbers. */
final class Numbers {
    private static final Pattern HEX = Pattern.compile("0[xX]\\p{XDigit}{1,8}");

    private Numbers() {}

    /** Reads a whole number, which JSON may also give as a string such as {@code "0x8300"}. */
    static long whole(JsonNode json, long least, long most) {
        if (json.isString() && HEX.matcher(json.stringValue()).matches()) {
            return inRange(Long.decode(json.stringValue()), least, most);
        }
        if (!json.canConvertToExactIntegral() || !json.canConvertToLong()) {
            throw outOfRange(least, most);
        }
        return inRange(json.longValue(), least, most);
    }

    private static long inRange(long value, long least, long most) {
        if (value < least || value > most) throw outOfRange(least, most);
        return value;
    }

    private static FieldException outOfRange(long least, long most) {
        return new FieldException("must be a whole number from " + least + " to " + most);
    }

    /** An {@code int} of one or two bytes, or a {@code long} of four. */
    record Unsigned(int width, boolean selector) implements Codec {
        @Override
        public Object read(Input in) {
            return box(readLong(in));
        }

        @Override
        public void skip(Input in) {
            readLong(in);
        }

        long readLong(Input in) {
            long value = in.unsigned(width);
            if (selector) in.selector = value;
            return value;
        }

        @Override
        public void write(Object value, Output out) {
            long number = inRange(((Number) value).longValue(), 0, Output.largest(width));
            if (selector) out.selector = number;
            out.unsigned(width, number);
        }

        @Override
        public JsonNode toJson(Object value) {
            return LongNode.valueOf(((Number) value).longValue());
        }

        @Override
        public Object fromJson(JsonNode json, Keys keys) {
            return box(whole(json, 0, Output.largest(width)));
        }

        private Object box(long value) {
            if (width == 4) return value;
            return (int) value;
        }
    }

    /** Two bytes whose top bit is the sign and whose rest is the magnitude. */
    record SignAndMagnitude() implements Codec {
        private static final int MAGNITUDE = 0x7FFF;

        @Override
        public Object read(Input in) {
            int bits = (int) in.unsigned(2);
            return bits > MAGNITUDE ? -(bits & MAGNITUDE) : bits;
        }

        @Override
        public void write(Object value, Output out) {
            long number = inRange((Integer) value, -MAGNITUDE, MAGNITUDE);
            out.unsigned(2, number < 0 ? 0x8000 - number : number);
        }

        @Override
        public JsonNode toJson(Object value) {
            return LongNode.valueOf((Integer) value);
        }

        @Override
        public Object fromJson(JsonNode json, Keys keys) {
            return (int) whole(json, -MAGNITUDE, MAGNITUDE);
        }
    }

    /**
     * A {@code double} sent as a whole number of small units.
     *
     * @param negativeBit the bit of the selector that holds the sign, or -1 if there is none
     */
    record Scaled(int width, double perUnit, long most, int negativeBit) implements Codec {
        static Scaled tenths(int width) {
            return new Scaled(width, 10, Output.largest(width), -1);
        }

        @Override
        public Object read(Input in) {
            return readDouble(in);
        }

        double readDouble(Input in) {
            long units = units(in);
            return (negative(in) ? -units : units) / perUnit;
        }

        @Override
        public void skip(Input in) {
            units(in);
        }

        @Override
        public void write(Object value, Output out) {
            double number = (Double) value;
            long units = Math.round(Math.abs(number) * perUnit);
            if (Double.isNaN(number) || units > most) throw misfit();
            if (units != 0 && (number < 0) != negative(out)) {
                if (negativeBit < 0) throw misfit();
                throw new FieldException(
                        "must be negative exactly when bit %d of the status or attributes is set"
                                .formatted(negativeBit));
            }
            out.unsigned(width, units);
        }

        @Override
        public JsonNode toJson(Object value) {
            return DoubleNode.valueOf((Double) value);
        }

        @Override
        public Object fromJson(JsonNode json, Keys keys) {
            if (!json.isNumber()) throw misfit();
            return json.doubleValue(Double.NaN);
        }

        private long units(Input in) {
            long units = in.unsigned(width);
            if (units > most) throw misfit();
            return units;
        }

        private boolean negative(Cursor cursor) {
            return negativeBit >= 0 && cursor.bit(negativeBit);
        }

        private FieldException misfit() {
            String largest =
                    BigDecimal.valueOf(most / perUnit).stripTrailingZeros().toPlainString();
            String least = negativeBit < 0 ? "0" : "-" + largest;
            return new FieldException("must be a number from " + least + " to " + largest);
        }
    }
}
