package dev.cartwheel.jt808.protocol.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Codecs that bound another: by a fixed width, a length prefix or a count. */
final class Extents {
    private Extents() {}

    /** A codec that confines its inner one to a run of bytes, which that must use up. */
    interface Confining extends Codec.Wrapper {
        long length(Input in);

        @Override
        default @Nullable Object read(Input in) {
            int outer = in.enter(length(in));
            Object value = inner().read(in);
            in.leave(outer);
            return value;
        }

        @Override
        default void skip(Input in) {
            int outer = in.enter(length(in));
            inner().skip(in);
            in.leave(outer);
        }
    }

    /** A fixed width. With {@code blankable}, an empty value stands for zeros. */
    record Fixed(Widths widths, boolean blankable, Codec inner) implements Confining {
        @Override
        public long length(Input in) {
            return widths.at(in);
        }

        @Override
        public void write(Object value, Output out) {
            int start = out.size();
            inner.write(value, out);
            int length = out.size() - start;
            if (length == 0 && blankable) {
                out.reserve(widths.at(out));
            } else if (length != widths.at(out)) {
                throw new FieldException("must take " + widths.at(out) + " bytes, not " + length);
            }
        }
    }

    record LengthFirst(int width, Version since, Codec inner) implements Confining {
        @Override
        public long length(Input in) {
            return in.version.isBefore(since) ? in.remaining() : in.unsigned(width);
        }

        @Override
        public void write(Object value, Output out) {
            if (out.version.isBefore(since)) {
                inner.write(value, out);
                return;
            }
            int at = out.reserve(width);
            inner.write(value, out);
            out.closePrefix(at, width);
        }
    }

    /** A field that stands between a count and its list. */
    record AfterCount(int width, Codec inner) implements Codec.Wrapper {
        @Override
        public @Nullable Object read(Input in) {
            in.count = in.unsigned(width);
            return inner.read(in);
        }

        @Override
        public void write(Object value, Output out) {
            out.countAt = out.reserve(width);
            inner.write(value, out);
        }

        @Override
        public void writeNull(Output out) {
            out.countAt = out.reserve(width);
            inner.writeNull(out);
        }
    }

    /**
     * A list. It grows as elements are read, so a false count costs no memory.
     *
     * @param width the width of the count, or 0 for a list that runs to the limit
     * @param ahead whether an {@link AfterCount} handles the count's place
     */
    record Repeated(int width, int widthIn2019, boolean ahead, int most, Codec element)
            implements Codec {
        @Override
        public Object read(Input in) {
            var values = new ArrayList<@Nullable Object>();
            long count = count(in);
            while (count < 0 ? in.remaining() > 0 : values.size() < count) {
                int start = in.position;
                try {
                    values.add(element.read(in));
                    if (in.position == start) throw new FieldException("takes no bytes");
                } catch (FieldException e) {
                    throw e.within(values.size());
                }
            }
            if (values.size() > most) throw tooMany(most);
            return Collections.unmodifiableList(values);
        }

        @Override
        public void write(Object value, Output out) {
            List<?> values = (List<?>) value;
            int countWidth = width(out);
            long allowed = countWidth == 0 ? most : Math.min(most, Output.largest(countWidth));
            if (values.size() > allowed) throw tooMany(allowed);
            out.fill(ahead ? out.countAt : out.reserve(countWidth), countWidth, values.size());
            forEach(values, each -> element.write(each, out));
        }

        @Override
        public JsonNode toJson(Object value) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            forEach((List<?>) value, each -> array.add(element.toJson(each)));
            return array;
        }

        @Override
        public Object fromJson(JsonNode json, Keys keys) {
            return list(json, each -> element.fromJson(each, keys));
        }

        private long count(Input in) {
            if (width == 0) return -1;
            return ahead ? in.count : in.unsigned(width(in));
        }

        private int width(Cursor cursor) {
            return cursor.version == Version.V2019 && widthIn2019 > 0 ? widthIn2019 : width;
        }
    }

    static FieldException tooMany(long most) {
        return new FieldException("may have at most " + most + " elements");
    }

    /** Visits each element, adding its index to the path of any fault. */
    static <T> void forEach(Iterable<T> values, Consumer<T> action) {
        int index = 0;
        for (T value : values) {
            try {
                action.accept(value);
            } catch (FieldException e) {
                throw e.within(index);
            }
            index++;
        }
    }

    static List<Object> list(JsonNode json, Function<JsonNode, Object> parser) {
        if (!json.isArray()) throw new FieldException("must be an array");
        var values = new ArrayList<Object>();
        forEach(json, each -> values.add(parser.apply(each)));
        return List.copyOf(values);
    }
}
