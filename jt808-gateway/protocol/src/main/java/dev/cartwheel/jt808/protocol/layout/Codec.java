package dev.cartwheel.jt808.protocol.layout;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One kind of field, in all four directions. Each method reports a misfit as a {@link
 * FieldException}.
 *
 * <p>Implementations are records because the JIT treats a record's fields as constants: bound into
 * a layout's method handle, a chain of codecs compiles to straight-line code.
 */
interface Codec {
    @Nullable Object read(Input in);

    /** Checks and passes over a value. Codecs on the path of a report do so without allocating. */
    default void skip(Input in) {
        read(in);
    }

    void write(Object value, Output out);

    /** Writes a field that has no value. */
    default void writeNull(Output out) {
        throw new FieldException("is required");
    }

    JsonNode toJson(Object value);

    Object fromJson(JsonNode json, Keys keys);

    /** A codec that changes where a value sits on the wire, but not its JSON. */
    interface Wrapper extends Codec {
        Codec inner();

        @Override
        default JsonNode toJson(Object value) {
            return inner().toJson(value);
        }

        @Override
        default Object fromJson(JsonNode json, Keys keys) {
            return inner().fromJson(json, keys);
        }
    }
}
