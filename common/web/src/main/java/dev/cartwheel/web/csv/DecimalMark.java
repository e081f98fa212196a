package dev.cartwheel.web.csv;

import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.web.Problem;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The two ways of writing numbers: 1,234.50 and 1.234,50. */
public enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    private final Pattern number;

    DecimalMark(char mark, char thousands) {
        String groupsOfThree =
                "[1-9]\\d{0,2}(?<gap>[" + thousands + " '’])\\d{3}(?:\\k<gap>\\d{3})*";
        String lakhs = "[1-9]\\d?(?:[" + thousands + "]\\d{2})+[" + thousands + "]\\d{3}";
        this.number =
                Pattern.compile(
                        "(?=.*\\d)(?<sign>[+-]?)(?<whole>\\d*|"
                                + groupsOfThree
                                + "|"
                                + lakhs
                                + ")(?:["
                                + mark
                                + "](?<part>\\d*))?");
    }

    /** The mark that a request's {@code decimal} parameter names, if it has one. */
    public static @Nullable DecimalMark parse(@Nullable String parameter) {
        return switch (parameter) {
            case null -> null;
            case "point" -> POINT;
            case "comma" -> COMMA;
            default -> throw Problem.invalid("decimal", "must be point or comma");
        };
    }

    Optional<BigDecimal> read(String text) {
        Matcher parts = number.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        var plain = new StringBuilder(parts.group("sign")).append('0');
        parts.group("whole").chars().filter(Character::isDigit).forEach(plain::appendCodePoint);
        plain.append('.').append(requireNonNullElse(parts.group("part"), ""));
        return Optional.of(new BigDecimal(plain.toString()));
    }
}
