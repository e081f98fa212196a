package dev.cartwheel.jt808.protocol.layout;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Codecs of fields that are not always on the wire. An absent field reads as null. */
final class Presence {
    private Presence() {}

    /**
     * A field that the version or the selector rules in or out.
     *
     * @param condition the rule in words, when breaking it is an error; null when a value that does
     *     not apply is just left out, so that one command serves terminals of every version
     */
    record Conditional(Predicate<Cursor> applies, @Nullable String condition, Codec inner)
            implements Codec.Wrapper {
        @Override
        public @Nullable Object read(Input in) {
            return applies.test(in) ? inner.read(in) : null;
        }

        @Override
        public void write(Object value, Output out) {
            if (applies.test(out)) inner.write(value, out);
            else if (condition != null)
                throw new FieldException("is allowed only when " + condition);
        }

        @Override
        public void writeNull(Output out) {
            if (!applies.test(out)) return;
            try {
                inner.writeNull(out);
            } catch (FieldException e) {
                String reason =
                        condition == null
                                ? " for a " + out.version + " terminal"
                                : " when " + condition;
                throw new FieldException(e.problem() + reason);
            }
        }
    }

    /** A field before which the body may end. */
    record AtEnd(Codec inner) implements Codec.Wrapper {
        @Override
        public @Nullable Object read(Input in) {
            return in.remaining() > 0 ? inner.read(in) : null;
        }

        @Override
        public void write(Object value, Output out) {
            if (out.ended) throw new FieldException("needs the fields before it");
            inner.write(value, out);
        }

        @Override
        public void writeNull(Output out) {
            out.ended = true;
        }
    }

    /** A field that is written with a default when it has no value. */
    record Defaulted(Object fallback, Codec inner) implements Codec.Wrapper {
        @Override
        public @Nullable Object read(Input in) {
            return inner.read(in);
        }

        @Override
        public void skip(Input in) {
            inner.skip(in);
        }

        @Override
        public void write(Object value, Output out) {
            inner.write(value, out);
        }

        @Override
        public void writeNull(Output out) {
            inner.write(fallback, out);
        }
    }
}
