package dev.cartwheel.jt808.protocol.layout;

import java.util.Arrays;
import java.util.List;

/** The width of a field in bytes: one for all variants, or one for each. */
record Widths(List<Integer> byVariant) {
    static Widths of(int... widths) {
        return new Widths(Arrays.stream(widths).boxed().toList());
    }

    int at(Cursor cursor) {
        return byVariant.get(byVariant.size() == 1 ? 0 : cursor.variant);
    }
}
