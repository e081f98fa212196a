package dev.cartwheel.jt808.protocol.layout;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Id-length-value entries to the end of the body. Reading them never fails: what is unknown or does
 * not fit stays raw and in order. A count is written but not believed, since terminals get it
 * wrong.
 */
record Entries(Table table) implements Codec {
    private static final Set<String> FIELDS = Set.of("id", "name", "value", "hex");

    @Override
    public Object read(Input in) {
        in.take(table.countBytes);
        Entry<?>[] entries = new Entry<?>[4];
        int size = 0;
        while (in.remaining() > 0) {
            if (size == entries.length) entries = Arrays.copyOf(entries, 2 * size);
            entries[size++] = readEntry(in);
        }
        return new EntryList(entries, size);
    }

    @Override
    public void skip(Input in) {
        in.take(table.countBytes);
        in.position = in.limit;
    }

    /**
     * An immutable list over an array that nobody else holds, which saves a copy for each report.
     */
    private static final class EntryList extends AbstractList<Entry<?>> implements RandomAccess {
        private final Entry<?>[] entries;
        private final int size;

        EntryList(Entry<?>[] entries, int size) {
            this.entries = entries;
            this.size = size;
        }

        @Override
        public Entry<?> get(int index) {
            return entries[Objects.checkIndex(index, size)];
        }

        @Override
        public int size() {
            return size;
        }
    }

    private Entry<?> readEntry(Input in) {
        int limit = in.limit;
        int start = in.position + table.idBytes + 1;
        int end = start > limit ? start : start + (in.array[start - 1] & 0xFF);
        if (end > limit) return Key.STRAY.with(in.rest());
        long id = in.unsigned(table.idBytes);
        in.position = start;
        in.limit = end;
        Key<?> key = in.keys.find(table, id);
        Entry<?> entry = key == null ? null : key.read(in);
        in.position = end;
        in.limit = limit;
        return entry != null ? entry : Key.raw(id).with(Bytes.copyOf(in.array, start, end - start));
    }

    @Override
    public void write(Object value, Output out) {
        List<?> entries = (List<?>) value;
        long count = entries.stream().filter(each -> !isStray((Entry<?>) each)).count();
        if (table.countBytes > 0 && count > 0xFF) throw Extents.tooMany(0xFF);
        out.unsigned(table.countBytes, count);
        Extents.forEach(entries, each -> writeEntry((Entry<?>) each, out));
    }

    private void writeEntry(Entry<?> entry, Output out) {
        Key<?> key = entry.key();
        if (isStray(entry)) {
            key.codec.write(entry.value(), out);
            return;
        }
        if (key.id() < 0 || key.id() > Output.largest(table.idBytes)) {
            throw new FieldException("id", "does not fit " + table.idBytes + " bytes");
        }
        out.unsigned(table.idBytes, key.id());
        try {
            new Extents.LengthFirst(1, Version.V2011, key.codec).write(entry.value(), out);
        } catch (FieldException e) {
            throw e.within(valueField(key));
        }
    }

    @Override
    public JsonNode toJson(Object value) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        for (Object each : (List<?>) value) {
            var entry = (Entry<?>) each;
            Key<?> key = entry.key();
            ObjectNode json = array.addObject();
            if (!isStray(entry)) json.put("id", table.format(key.id()));
            if (!key.name().isEmpty()) json.put("name", key.name());
            json.set(valueField(key), key.codec.toJson(entry.value()));
        }
        return array;
    }

    @Override
    public Object fromJson(JsonNode json, Keys keys) {
        return Extents.list(json, each -> entryFromJson(each, keys));
    }

    private Entry<?> entryFromJson(JsonNode json, Keys keys) {
        Group.requireOnly(json, FIELDS);
        if (json.has("value") == json.has("hex"))
            throw new FieldException("needs one of value and hex");
        Key<?> key = keyFromJson(json, keys);
        if (json.has("hex") && !key.isRaw()) key = Key.raw(key.id());
        if (json.has("value") && key.isRaw())
            throw new FieldException("id", "is not known, so its value must be given as hex");
        try {
            return key.withDecoded(key.codec.fromJson(json.path(valueField(key)), keys));
        } catch (FieldException e) {
            throw e.within(valueField(key));
        }
    }

    private Key<?> keyFromJson(JsonNode json, Keys keys) {
        String name = json.path("name").asString("");
        if (!json.has("id")) {
            if (name.equals(Key.STRAY.name())) return Key.STRAY;
            if (name.isEmpty()) throw new FieldException("needs an id or a name");
            return keys.find(table, name)
                    .orElseThrow(() -> new FieldException("name", "is not known"));
        }
        long id;
        try {
            id = Numbers.whole(json.path("id"), 0, Output.largest(table.idBytes));
        } catch (FieldException e) {
            throw e.within("id");
        }
        Key<?> known = keys.find(table, id);
        Key<?> key = known != null ? known : Key.raw(id);
        if (!name.isEmpty() && !name.equals(key.name())) {
            throw new FieldException("name", "is not the name of " + table.format(id));
        }
        return key;
    }

    private static boolean isStray(Entry<?> entry) {
        return entry.key().equals(Key.STRAY);
    }

    private static String valueField(Key<?> key) {
        return key.isRaw() ? "hex" : "value";
    }
}
