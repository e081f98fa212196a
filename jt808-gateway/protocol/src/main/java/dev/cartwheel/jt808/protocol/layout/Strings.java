package dev.cartwheel.jt808.protocol.layout;

import dev.cartwheel.jt808.protocol.layout.Wire.Padding;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Codecs of text, digits and raw bytes. */
final class Strings {
    private Strings() {}

    static String text(JsonNode json) {
        if (!json.isString()) throw new FieldException("must be a string");
        return json.stringValue();
    }

    private static Bytes hex(String digits) {
        try {
            return Bytes.ofHex(digits);
        } catch (IllegalArgumentException e) {
            throw new FieldException("must be pairs of hex digits");
        }
    }

    /** A codec whose value is a {@code String}, as it is in JSON. */
    interface Textual extends Codec {
        @Override
        default JsonNode toJson(Object value) {
            return StringNode.valueOf((String) value);
        }

        @Override
        default Object fromJson(JsonNode json, Keys keys) {
            return text(json);
        }
    }

    /** Text to the limit. Terminals pad even this kind with zeros, which are dropped. */
    record Text(int most) implements Textual {
        @Override
        public Object read(Input in) {
            if (in.remaining() > most) throw Output.tooLong(in.remaining(), most);
            int from = in.take(in.remaining());
            int to = in.position;
            while (to > from && in.array[to - 1] == 0) to--;
            return Gbk.decode(in.array, from, to);
        }

        @Override
        public void write(Object value, Output out) {
            byte[] bytes = Gbk.encode((String) value);
            if (bytes.length > most) throw Output.tooLong(bytes.length, most);
            out.bytes(bytes);
        }
    }

    /** Text of a fixed width. */
    record PaddedText(Widths widths, List<Padding> paddings) implements Textual {
        @Override
        public Object read(Input in) {
            int from = in.take(widths.at(in));
            int to = in.position;
            while (to > from && (in.array[to - 1] == 0 || in.array[to - 1] == ' ')) to--;
            while (from < to && in.array[from] == 0) from++;
            return Gbk.decode(in.array, from, to);
        }

        @Override
        public void write(Object value, Output out) {
            byte[] bytes = Gbk.encode((String) value);
            int spare = widths.at(out) - bytes.length;
            if (spare < 0) throw Output.tooLong(bytes.length, widths.at(out));
            Padding padding = paddings.get(paddings.size() == 1 ? 0 : out.variant);
            if (padding == Padding.LEADING_ZEROS) out.reserve(spare);
            out.bytes(bytes);
            if (padding == Padding.ZEROS) out.reserve(spare);
            if (padding == Padding.SPACES) out.bytes(Gbk.encode(" ".repeat(spare)));
        }
    }

    /** BCD digits to the limit. Nibbles above 9 occur in the field and appear as letters. */
    record Digits() implements Textual {
        @Override
        public Object read(Input in) {
            return in.rest().hex();
        }

        @Override
        public void write(Object value, Output out) {
            out.bytes(hex((String) value).array);
        }
    }

    /** Raw bytes to the limit, which JSON gives in hex. */
    record Raw() implements Codec {
        @Override
        public Object read(Input in) {
            return in.rest();
        }

        @Override
        public void skip(Input in) {
            in.position = in.limit;
        }

        @Override
        public void write(Object value, Output out) {
            out.bytes(((Bytes) value).array);
        }

        @Override
        public JsonNode toJson(Object value) {
            return StringNode.valueOf(((Bytes) value).hex());
        }

        @Override
        public Object fromJson(JsonNode json, Keys keys) {
            return hex(text(json));
        }
    }
}
