package dev.cartwheel.web;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A flash sale's public page, as order-service hands it to the gateway to serve from memory.
 *
 * @param json null if there is no such sale
 * @param soldOut whether the gateway may turn ticket requests away by itself
 */
public record SalePage(@Nullable String json, boolean soldOut) {
    /** Not routed by the gateway. Followed by the sale's id. */
    public static final String INTERNAL_PATH = "/internal/sales/";

    /**
     * The parameter in which the gateway reports how many buyers it has turned away since it last
     * asked.
     */
    public static final String TURNED_AWAY = "turnedAway";

    public static final String CACHE_CONTROL = "public, max-age=1";
    public static final String ID_RULE =
            "must be 1 to 64 ASCII letters, digits, hyphens or underscores, and start with a letter or digit";

    private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,63}");

    public static boolean isValidId(String id) {
        return ID.matcher(id).matches();
    }

    public static Problem soldOutProblem() {
        return new Problem(409, "sold-out", "The sale is sold out");
    }
}
