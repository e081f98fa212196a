package dev.cartwheel.jt808.protocol.location;

import java.util.EnumSet;
import java.util.Set;

/** An enum whose constants are the bits of a word, from bit 0 in order of declaration. */
public interface Bit {
    int ordinal();

    default long mask() {
        return 1L << ordinal();
    }

    default boolean isSetIn(long word) {
        return (word & mask()) != 0;
    }

    /** The constants that are set in a word. */
    static <E extends Enum<E> & Bit> Set<E> setIn(long word, Class<E> type) {
        Set<E> bits = EnumSet.allOf(type);
        bits.removeIf(bit -> !bit.isSetIn(word));
        return bits;
    }
}
