package dev.cartwheel.jt808.protocol.layout;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** The codec of a {@link Variant} component, which records a choice and takes no bytes. */
record Variants(List<Variant> forms) implements Codec {
    /** Reads in the first form that uses up the input, or fails as the likeliest one did. */
    Object readBest(Input in, Function<Input, Object> reader) {
        int start = in.position;
        int limit = in.limit;
        FieldException first = null;
        for (Variant form : ranked(in.version, Bytes.copyOf(in.array, start, limit - start))) {
            in.position = start;
            in.limit = limit;
            in.variant = forms.indexOf(form);
            try {
                Object value = reader.apply(in);
                in.requireEnd();
                return value;
            } catch (FieldException e) {
                if (first == null) first = e;
            }
        }
        throw first != null ? first : new FieldException("has no form for " + in.version);
    }

    /** The index of the form in which to write. */
    int choose(@Nullable Object wanted, Version version) {
        List<Variant> possible = ranked(version, Bytes.EMPTY);
        if (wanted == null) return forms.indexOf(possible.getFirst());
        if (!possible.contains(wanted)) {
            throw new FieldException(
                    "must be one of " + possible + " for a " + version + " terminal");
        }
        return forms.indexOf(wanted);
    }

    @Override
    public Object read(Input in) {
        return forms.get(in.variant);
    }

    @Override
    public void write(Object value, Output out) {}

    @Override
    public void writeNull(Output out) {}

    @Override
    public JsonNode toJson(Object value) {
        return StringNode.valueOf(value.toString());
    }

    @Override
    public Object fromJson(JsonNode json, Keys keys) {
        return forms.stream()
                .filter(form -> form.toString().equals(json.asString("")))
                .findFirst()
                .orElseThrow(() -> new FieldException("must be one of " + forms));
    }

    private List<Variant> ranked(Version version, Bytes body) {
        return forms.stream()
                .filter(form -> form.rank(version, body) > 0)
                .sorted(Comparator.comparingInt(form -> -form.rank(version, body)))
                .toList();
    }
}
