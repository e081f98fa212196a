package dev.cartwheel.jt808.protocol.layout;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The id, name and type of an additional item or a terminal parameter. */
public final class Key<T> {
    private static final Codec RAW = new Strings.Raw();
    private static final Codec BYTE = new Numbers.Unsigned(1, false);

    /** Bytes at the end of a list that do not make a whole entry. */
    public static final Key<Bytes> STRAY = new Key<>(-1, "stray", RAW);

    private final long id;
    private final String name;
    final Codec codec;

    /** Every entry of a one-byte key, each made on first use and then shared; otherwise empty. */
    private final @Nullable Entry<?>[] shared;

    private Key(long id, String name, Codec codec) {
        this.id = id;
        this.name = name;
        this.codec = codec;
        shared = new Entry<?>[codec.equals(BYTE) ? 256 : 0];
    }

    public static Key<Integer> u8(long id, String name) {
        return new Key<>(id, name, BYTE);
    }

    public static Key<Integer> u16(long id, String name) {
        return new Key<>(id, name, new Numbers.Unsigned(2, false));
    }

    public static Key<Long> u32(long id, String name) {
        return new Key<>(id, name, new Numbers.Unsigned(4, false));
    }

    /** Two bytes: a sign bit and a magnitude. */
    public static Key<Integer> signed16(long id, String name) {
        return new Key<>(id, name, new Numbers.SignAndMagnitude());
    }

    public static Key<Double> tenths16(long id, String name) {
        return new Key<>(id, name, Numbers.Scaled.tenths(2));
    }

    public static Key<Double> tenths32(long id, String name) {
        return new Key<>(id, name, Numbers.Scaled.tenths(4));
    }

    public static Key<String> text(long id, String name) {
        return new Key<>(id, name, new Strings.Text(Integer.MAX_VALUE));
    }

    /** A value laid out by an annotated record. */
    public static <T extends Record> Key<T> of(long id, String name, Class<T> type) {
        return new Key<>(id, name, Group.of(type));
    }

    /** The key under which a value is kept when its id is unknown or its length does not fit. */
    public static Key<Bytes> raw(long id) {
        return new Key<>(id, "", RAW);
    }

    public long id() {
        return id;
    }

    /** The name in JSON; empty for a raw key. */
    public String name() {
        return name;
    }

    public boolean isRaw() {
        return codec instanceof Strings.Raw;
    }

    public Entry<T> with(T value) {
        return new Entry<>(this, value);
    }

    /** The first value under this key. */
    public Optional<T> findIn(List<Entry<?>> entries) {
        for (Entry<?> entry : entries) {
            if (equals(entry.key())) return Optional.of(cast(entry.value()));
        }
        return Optional.empty();
    }

    /** The entry for a value that takes up the rest of the input; null if it does not fit. */
    @Nullable Entry<?> read(Input in) {
        if (shared.length > 0)
            return in.remaining() == 1 ? sharedEntry(in.array[in.position] & 0xFF) : null;
        try {
            Object value = codec.read(in);
            return value == null || in.remaining() > 0 ? null : withDecoded(value);
        } catch (FieldException misfit) {
            return null;
        }
    }

    private Entry<?> sharedEntry(int value) {
        // A race makes two equal entries, and a record is safe to publish without a lock.
        Entry<?> entry = shared[value];
        if (entry == null) {
            entry = withDecoded(value);
            shared[value] = entry;
        }
        return entry;
    }

    Entry<T> withDecoded(Object value) {
        return with(cast(value));
    }

    @SuppressWarnings("unchecked") // The factories pair each codec with the type it yields.
    private T cast(Object value) {
        return (T) value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key<?> key && id == key.id && codec.equals(key.codec);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    @Override
    public String toString() {
        return name.isEmpty() ? Table.ITEMS.format(id) : name;
    }
}
