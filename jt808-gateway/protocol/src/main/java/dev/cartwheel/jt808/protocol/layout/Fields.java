package dev.cartwheel.jt808.protocol.layout;

import dev.cartwheel.jt808.protocol.layout.Wire.AtMost;
import dev.cartwheel.jt808.protocol.layout.Wire.Bcd;
import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Degrees;
import dev.cartwheel.jt808.protocol.layout.Wire.IfBit;
import dev.cartwheel.jt808.protocol.layout.Wire.IfValue;
import dev.cartwheel.jt808.protocol.layout.Wire.Keyed;
import dev.cartwheel.jt808.protocol.layout.Wire.Prefixed;
import dev.cartwheel.jt808.protocol.layout.Wire.Selector;
import dev.cartwheel.jt808.protocol.layout.Wire.Since;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.Tenths;
import dev.cartwheel.jt808.protocol.layout.Wire.Trailing;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.layout.Wire.UnlessValue;
import dev.cartwheel.jt808.protocol.layout.Wire.Until;
import dev.cartwheel.jt808.protocol.layout.Wire.Utc;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.StringNode;

/** Reads the annotations of a record and builds the codec of each component. */
final class Fields {
    private final List<RecordComponent> components;
    private String selectorName = "the selector";

    private Fields(Class<?> type) {
        components = List.of(type.getRecordComponents());
    }

    static List<Field> of(Class<?> type) {
        var fields = new Fields(type);
        return fields.components.stream().map(fields::field).toList();
    }

    /** The index of the component that is a selector for fields before it, or -1. */
    static int lateSelector(Class<?> type) {
        RecordComponent[] all = type.getRecordComponents();
        for (int i = 0; i < all.length; i++) {
            Selector selector = all[i].getAnnotatedType().getAnnotation(Selector.class);
            if (selector != null && selector.governsEarlier()) return i;
        }
        return -1;
    }

    private Field field(RecordComponent component) {
        AnnotatedType type = component.getAnnotatedType();
        Codec codec = bounded(type, component);
        Default given = type.getAnnotation(Default.class);
        Object fallback =
                given == null ? null : fallback(given.value(), component.getType(), codec);
        if (fallback != null) codec = new Presence.Defaulted(fallback, codec);
        codec = conditional(type, afterCount(component.getName(), codec));

        boolean nullable = type.isAnnotationPresent(Nullable.class);
        if (!nullable
                && (codec instanceof Presence.Conditional || codec instanceof Presence.AtEnd)) {
            throw misdeclared(component, "may be absent, so it must be @Nullable");
        }
        if (type.isAnnotationPresent(Selector.class)) selectorName = component.getName();
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        String name = component.getName() + (component.getType() == Bytes.class ? "Hex" : "");
        return new Field(name, codec, accessor, nullable, fallback);
    }

    private static Object fallback(String text, Class<?> type, Codec codec) {
        if (type == List.class) return List.of();
        if (type == String.class || type == Bytes.class)
            return codec.fromJson(StringNode.valueOf(text), Keys.NONE);
        return codec.fromJson(
                LongNode.valueOf(text.isEmpty() ? 0 : Long.parseLong(text)), Keys.NONE);
    }

    private Codec afterCount(String name, Codec codec) {
        for (RecordComponent other : components) {
            Counted counted = other.getAnnotatedType().getAnnotation(Counted.class);
            if (counted != null && counted.before().equals(name)) {
                return new Extents.AfterCount(counted.value(), codec);
            }
        }
        return codec;
    }

    private Codec conditional(AnnotatedType type, Codec inner) {
        Codec codec = type.isAnnotationPresent(Trailing.class) ? new Presence.AtEnd(inner) : inner;
        for (Annotation annotation : type.getAnnotations()) {
            codec =
                    switch (annotation) {
                        case IfBit rule -> {
                            int bit = rule.value();
                            yield new Presence.Conditional(
                                    at -> at.bit(bit),
                                    "bit " + bit + " of " + selectorName + " is set",
                                    codec);
                        }
                        case IfValue rule -> {
                            int value = rule.value();
                            yield new Presence.Conditional(
                                    at -> at.selector == value,
                                    selectorName + " is " + value,
                                    codec);
                        }
                        case UnlessValue rule -> {
                            int value = rule.value();
                            yield new Presence.Conditional(
                                    at -> at.selector != value,
                                    selectorName + " is not " + value,
                                    codec);
                        }
                        case Since rule -> {
                            Version first = rule.value();
                            yield new Presence.Conditional(
                                    at -> !at.version.isBefore(first), null, codec);
                        }
                        case Until rule -> {
                            Version last = rule.value();
                            yield new Presence.Conditional(
                                    at -> !last.isBefore(at.version), null, codec);
                        }
                        default -> codec;
                    };
        }
        return codec;
    }

    private static Codec bounded(AnnotatedType type, RecordComponent owner) {
        Sized sized = type.getAnnotation(Sized.class);
        if (sized != null
                && type.getType() == String.class
                && !type.isAnnotationPresent(Bcd.class)) {
            return new Strings.PaddedText(Widths.of(sized.value()), List.of(sized.padding()));
        }
        Codec codec = plain(type, owner);
        if (sized != null) {
            return new Extents.Fixed(
                    Widths.of(sized.value()), type.isAnnotationPresent(Default.class), codec);
        }
        Prefixed prefixed = type.getAnnotation(Prefixed.class);
        return prefixed == null
                ? codec
                : new Extents.LengthFirst(prefixed.value(), prefixed.since(), codec);
    }

    private static Codec plain(AnnotatedType type, RecordComponent owner) {
        AtMost atMost = type.getAnnotation(AtMost.class);
        int most = atMost == null ? Integer.MAX_VALUE : atMost.value();
        if (type instanceof AnnotatedParameterizedType list) return list(list, most, owner);
        if (!(type.getType() instanceof Class<?> raw)) throw misdeclared(owner, "has no wire form");
        if (raw == String.class) {
            return type.isAnnotationPresent(Bcd.class)
                    ? new Strings.Digits()
                    : new Strings.Text(most);
        }
        if (raw == Bytes.class) return new Strings.Raw();
        if (raw == CalendarTime.class) return new CalendarTime.Form();
        if (raw == Instant.class) {
            return new Time(
                    type.isAnnotationPresent(Utc.class) ? 0 : Time.CHINA,
                    type.isAnnotationPresent(Nullable.class));
        }
        if (raw.isEnum() && Variant.class.isAssignableFrom(raw)) {
            return new Variants(List.<Variant>of(raw.asSubclass(Variant.class).getEnumConstants()));
        }
        return raw.isRecord()
                ? Group.of(raw)
                : number(type, MethodType.methodType(raw).unwrap().returnType(), owner);
    }

    private static Codec list(AnnotatedParameterizedType type, int most, RecordComponent owner) {
        if (((ParameterizedType) type.getType()).getRawType() != List.class)
            throw misdeclared(owner, "has no wire form");
        Keyed keyed = type.getAnnotation(Keyed.class);
        if (keyed != null) return new Entries(keyed.value());
        Codec element = bounded(type.getAnnotatedActualTypeArguments()[0], owner);
        Counted counted = type.getAnnotation(Counted.class);
        if (counted == null) return new Extents.Repeated(0, 0, false, most, element);
        return new Extents.Repeated(
                counted.value(), counted.in2019(), !counted.before().isEmpty(), most, element);
    }

    private static Codec number(AnnotatedType type, Class<?> primitive, RecordComponent owner) {
        Degrees degrees = type.getAnnotation(Degrees.class);
        if (degrees != null && primitive == double.class) {
            return new Numbers.Scaled(
                    4, 1e6, Math.round(degrees.max() * 1e6), degrees.negativeBit());
        }
        int width = 0;
        if (type.isAnnotationPresent(U8.class)) width = 1;
        if (type.isAnnotationPresent(U16.class)) width = 2;
        if (type.isAnnotationPresent(U32.class)) width = 4;
        boolean tenths = type.isAnnotationPresent(Tenths.class);
        Class<?> expected = tenths ? double.class : width == 4 ? long.class : int.class;
        if (width == 0 || primitive != expected) {
            throw misdeclared(
                    owner,
                    "must be an int with @U8 or @U16, a long with @U32, or a double with @Tenths or @Degrees");
        }
        return tenths
                ? Numbers.Scaled.tenths(width)
                : new Numbers.Unsigned(width, type.isAnnotationPresent(Selector.class));
    }

    private static IllegalArgumentException misdeclared(RecordComponent component, String problem) {
        return new IllegalArgumentException(
                component.getDeclaringRecord().getSimpleName()
                        + "."
                        + component.getName()
                        + " "
                        + problem);
    }
}
