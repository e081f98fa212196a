package dev.cartwheel.jt808.protocol.layout;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One component of a record, under its JSON name.
 *
 * @param fallback the value when JSON does not give one
 */
record Field(
        String name, Codec codec, Method accessor, boolean nullable, @Nullable Object fallback) {
    @Nullable Object valueIn(Object record) {
        return call(accessor, record);
    }

    static @Nullable Object call(Method method, Object record) {
        try {
            return method.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot call " + method, e);
        }
    }

    /** A handle that reads this field from an {@link Input}; a number is read without boxing. */
    MethodHandle reader() throws ReflectiveOperationException {
        MethodHandle read =
                switch (codec) {
                    case Numbers.Unsigned _ -> bound("readLong", long.class);
                    case Numbers.Scaled _ -> bound("readDouble", double.class);
                    default -> bound("read", Object.class);
                };
        Class<?> type = accessor.getReturnType();
        if (!type.isPrimitive() && read.type().returnType().isPrimitive())
            read = bound("read", Object.class);
        MethodHandle rename =
                MethodHandles.lookup()
                        .findVirtual(
                                Field.class,
                                "rethrow",
                                MethodType.methodType(Object.class, FieldException.class));
        return MethodHandles.catchException(
                MethodHandles.explicitCastArguments(read, MethodType.methodType(type, Input.class)),
                FieldException.class,
                rename.bindTo(this).asType(MethodType.methodType(type, FieldException.class)));
    }

    private MethodHandle bound(String method, Class<?> result) throws ReflectiveOperationException {
        return MethodHandles.lookup()
                .bind(codec, method, MethodType.methodType(result, Input.class));
    }

    Object rethrow(FieldException e) {
        throw e.within(name);
    }

    void write(Object record, Output out) {
        Object value = valueIn(record);
        try {
            if (value == null) codec.writeNull(out);
            else codec.write(value, out);
        } catch (FieldException e) {
            throw e.within(name);
        }
    }

    void addTo(ObjectNode json, Object record) {
        Object value = valueIn(record);
        if (value == null) {
            // An invalid time is shown; a field that was not on the wire is not.
            if (accessor.getReturnType() == Instant.class) json.putNull(name);
        } else if (nullable || !value.equals(Bytes.EMPTY) || fallback == null) {
            json.set(name, codec.toJson(value));
        }
    }

    @Nullable Object takeFrom(JsonNode parent, Keys keys) {
        try {
            if (parent.hasNonNull(name)) return codec.fromJson(parent.path(name), keys);
            if (nullable) return null;
            if (fallback == null) throw new FieldException("is required");
            return fallback;
        } catch (FieldException e) {
            throw e.within(name);
        }
    }
}
