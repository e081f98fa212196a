package dev.cartwheel.web.csv;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A column of a file to import.
 *
 * @param aliases other headings that mean the same
 */
public record Column(String name, boolean required, List<String> aliases) {
    private static final Pattern DECORATION = Pattern.compile("[\\p{Z}\\p{C}_*:-]");

    public static Column required(String name, String... aliases) {
        return new Column(name, true, List.of(aliases));
    }

    public static Column optional(String name, String... aliases) {
        return new Column(name, false, List.of(aliases));
    }

    /**
     * Case, width, spaces and the like do not matter: {@code Auth Code*} heads {@code authCode}.
     */
    boolean isHeadedBy(String heading) {
        String plain = plain(heading);
        return plain.equals(plain(name))
                || aliases.stream().map(Column::plain).anyMatch(plain::equals);
    }

    private static String plain(String heading) {
        return DECORATION
                .matcher(Normalizer.normalize(heading, Normalizer.Form.NFKC))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }
}
