package dev.cartwheel.jt808.protocol.layout;

import dev.cartwheel.jt808.protocol.layout.Wire.Derived;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The codec of a record: its components one after another. */
final class Group implements Codec {
    private static final ClassValue<Group> GROUPS =
            new ClassValue<>() {
                @Override
                protected Group computeValue(Class<?> type) {
                    return new Group(type);
                }
            };

    private final Field[] fields;
    private final List<Method> derived;
    private final Set<String> names = new TreeSet<>();
    private final Constructor<?> constructor;
    private final @Nullable Field variant;

    /** The index of a selector that governs fields before it, or -1. */
    private final int lateSelector;

    /** Built on first use, as most programs read few of the layouts. A race builds it twice. */
    private @Nullable MethodHandle reader;

    private Group(Class<?> type) {
        if (!type.isRecord()) throw new IllegalArgumentException(type + " is not a record");
        fields = Fields.of(type).toArray(Field[]::new);
        derived =
                Arrays.stream(type.getDeclaredMethods())
                        .filter(method -> method.isAnnotationPresent(Derived.class))
                        .sorted(Comparator.comparing(Method::getName))
                        .toList();
        variant =
                Arrays.stream(fields)
                        .filter(field -> field.codec() instanceof Variants)
                        .findFirst()
                        .orElse(null);
        lateSelector = Fields.lateSelector(type);
        for (Field field : fields) names.add(field.name());
        for (Method method : derived) {
            method.setAccessible(true);
            names.add(method.getName());
        }
        try {
            constructor =
                    type.getDeclaredConstructor(
                            Arrays.stream(type.getRecordComponents())
                                    .map(RecordComponent::getType)
                                    .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("a record has a canonical constructor", e);
        }
    }

    static Group of(Class<?> type) {
        return GROUPS.get(type);
    }

    @Override
    public Object read(Input in) {
        long outerSelector = in.selector;
        int outerVariant = in.variant;
        try {
            if (lateSelector >= 0) peekSelector(in);
            return variant == null
                    ? construct(in)
                    : ((Variants) variant.codec()).readBest(in, this::construct);
        } finally {
            in.selector = outerSelector;
            in.variant = outerVariant;
        }
    }

    private void peekSelector(Input in) {
        int start = in.position;
        for (int i = 0; i <= lateSelector; i++) fields[i].codec().skip(in);
        in.position = start;
    }

    private Object construct(Input in) {
        MethodHandle handle = reader;
        if (handle == null) {
            handle = compileReader();
            reader = handle;
        }
        try {
            return (Object) handle.invokeExact(in);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException("a canonical constructor declares no exception", e);
        }
    }

    /** Composes {@code in -> new T(first.read(in), second.read(in), ...)}. */
    private MethodHandle compileReader() {
        try {
            MethodHandle create = MethodHandles.lookup().unreflectConstructor(constructor);
            create = create.asType(create.type().changeReturnType(Object.class));
            var arguments = new MethodHandle[fields.length];
            for (int i = 0; i < fields.length; i++) arguments[i] = fields[i].reader();
            return MethodHandles.permuteArguments(
                    MethodHandles.filterArguments(create, 0, arguments),
                    MethodType.methodType(Object.class, Input.class),
                    new int[fields.length]);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot build a reader from " + constructor, e);
        }
    }

    @Override
    public void skip(Input in) {
        if (variant != null) {
            read(in);
            return;
        }
        long outerSelector = in.selector;
        for (Field field : fields) field.codec().skip(in);
        in.selector = outerSelector;
    }

    @Override
    public void write(Object value, Output out) {
        long outerSelector = out.selector;
        int outerVariant = out.variant;
        if (variant != null) {
            try {
                out.variant =
                        ((Variants) variant.codec()).choose(variant.valueIn(value), out.version);
            } catch (FieldException e) {
                throw e.within(variant.name());
            }
        }
        if (lateSelector >= 0 && fields[lateSelector].valueIn(value) instanceof Number selector) {
            out.selector = selector.longValue();
        }
        for (Field field : fields) field.write(value, out);
        out.selector = outerSelector;
        out.variant = outerVariant;
        out.ended = false;
    }

    @Override
    public ObjectNode toJson(Object value) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        for (Field field : fields) field.addTo(json, value);
        for (Method method : derived) {
            Object result = Field.call(method, value);
            if (result != null) json.set(method.getName(), derivedJson(result));
        }
        return json;
    }

    private static JsonNode derivedJson(Object value) {
        return switch (value) {
            case Boolean flag -> BooleanNode.valueOf(flag);
            case Double number -> DoubleNode.valueOf(number);
            case Number number -> LongNode.valueOf(number.longValue());
            case Record record -> of(record.getClass()).toJson(record);
            case Collection<?> values ->
                    JsonNodeFactory.instance
                            .arrayNode()
                            .addAll(values.stream().map(Group::derivedJson).toList());
            default -> StringNode.valueOf(value.toString());
        };
    }

    @Override
    public Object fromJson(JsonNode json, Keys keys) {
        requireOnly(json, names);
        @Nullable Object[] values = new @Nullable Object[fields.length];
        for (int i = 0; i < fields.length; i++) values[i] = fields[i].takeFrom(json, keys);
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof RuntimeException refusal) throw refusal;
            throw new IllegalStateException("cannot call " + constructor, e);
        }
    }

    static void requireOnly(JsonNode json, Set<String> names) {
        if (!json.isObject()) throw new FieldException("must be an object");
        for (var property : json.properties()) {
            if (!names.contains(property.getKey())) {
                throw new FieldException(
                        property.getKey(),
                        "is not a field here; the fields are " + new TreeSet<>(names));
            }
        }
    }
}
