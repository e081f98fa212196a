package dev.cartwheel.events;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a SKU may look like. SKUs are case-sensitive. */
public final class Skus {
    public static final String RULE =
            "must be 1 to 64 letters, digits or . _ : + - and start with a letter or digit";

    private static final Pattern FORMAT =
            Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._:+-]{0,63}");

    private Skus() {}

    public static boolean isValid(@Nullable String sku) {
        return sku != null && FORMAT.matcher(sku).matches();
    }
}
