package dev.cartwheel.jt808.protocol.layout;

import io.netty.util.collection.IntObjectHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The additional items and parameters that are decoded to typed values. Immutable. */
public final class Keys {
    public static final Keys NONE = new Keys(new IntObjectHashMap<>(), new IntObjectHashMap<>());

    private final IntObjectHashMap<Key<?>> items;
    private final IntObjectHashMap<Key<?>> parameters;

    /** The items again, for the look-up that every report makes several times. */
    private final @Nullable Key<?>[] itemsById = new Key<?>[256];

    private Keys(IntObjectHashMap<Key<?>> items, IntObjectHashMap<Key<?>> parameters) {
        this.items = items;
        this.parameters = parameters;
        for (Key<?> key : items.values()) itemsById[(int) key.id()] = key;
    }

    /** The keys that a class declares as public constants. */
    public static List<Key<?>> declaredIn(Class<?> holder) {
        var keys = new ArrayList<Key<?>>();
        for (var field : holder.getFields()) {
            try {
                if (field.get(null) instanceof Key<?> key) keys.add(key);
            } catch (IllegalAccessException e) {
                throw new IllegalArgumentException(holder + " must be public", e);
            }
        }
        return keys;
    }

    /** These keys and some more, which replace any of the same id. */
    public Keys with(Table table, List<? extends Key<?>> added) {
        var merged = new IntObjectHashMap<Key<?>>(512);
        merged.putAll(of(table));
        for (Key<?> key : added) {
            if (key.id() < 0 || key.id() > Output.largest(table.idBytes)) {
                throw new IllegalArgumentException("the id of " + key + " does not fit " + table);
            }
            merged.put((int) key.id(), key);
        }
        return table == Table.ITEMS ? new Keys(merged, parameters) : new Keys(items, merged);
    }

    /** The keys of a table in order of id. */
    public List<Key<?>> all(Table table) {
        return of(table).values().stream().sorted(Comparator.comparingLong(Key::id)).toList();
    }

    @Nullable Key<?> find(Table table, long id) {
        return table == Table.ITEMS ? itemsById[(int) id] : parameters.get((int) id);
    }

    Optional<Key<?>> find(Table table, String name) {
        return of(table).values().stream().filter(key -> key.name().equals(name)).findFirst();
    }

    private IntObjectHashMap<Key<?>> of(Table table) {
        return table == Table.ITEMS ? items : parameters;
    }
}
