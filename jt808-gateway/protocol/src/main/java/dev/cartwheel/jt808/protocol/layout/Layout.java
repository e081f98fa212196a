package dev.cartwheel.jt808.protocol.layout;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The decoder, encoder and JSON form of a record annotated with {@link Wire}. Thread-safe. Whatever
 * does not fit is reported as a {@link FieldException}.
 */
public final class Layout<T> {
    private final Class<T> type;
    private final Group group;

    private Layout(Class<T> type) {
        this.type = type;
        group = Group.of(type);
    }

    /** Fails at once, naming the component, if the record is not a valid layout. */
    public static <T> Layout<T> of(Class<T> type) {
        return new Layout<>(type);
    }

    /** Decodes bytes that the layout must use up exactly. The result does not share the array. */
    public T decode(byte[] array, int offset, int length, Version version, Keys keys) {
        var in = new Input(array, offset, length, version, keys);
        Object value = group.read(in);
        in.requireEnd();
        return type.cast(value);
    }

    public T decode(Bytes bytes, Version version, Keys keys) {
        return decode(bytes.array, 0, bytes.length(), version, keys);
    }

    /** Whether the bytes fit the layout, without building the value or running its constructor. */
    public boolean fits(byte[] array, int offset, int length, Version version, Keys keys) {
        var in = new Input(array, offset, length, version, keys);
        try {
            group.skip(in);
            return in.remaining() == 0;
        } catch (FieldException misfit) {
            return false;
        }
    }

    public Bytes encode(Object value, Version version) {
        var out = new Output(version);
        group.write(type.cast(value), out);
        return out.toBytes();
    }

    public ObjectNode toJson(Object value) {
        return group.toJson(type.cast(value));
    }

    /** Checks names, types and ranges. Rules that depend on the version are checked by encoding. */
    public T fromJson(JsonNode json, Keys keys) {
        return type.cast(group.fromJson(json, keys));
    }
}
