package dev.cartwheel.web.csv;

import dev.cartwheel.web.Violations;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One row of a file. Like {@link Violations}, a check returns a stand-in for a bad value. */
public final class Row {
    private static final Pattern ROUNDED =
            Pattern.compile("\\d(?:[.,]\\d+[Ee]\\+?|[Ee]\\+)\\d{2,3}");
    private static final int LONGEST_NUMBER = 40;

    private final Header header;
    private final List<String> cells;
    private final Violations violations = new Violations();

    Row(Header header, List<String> cells) {
        this.header = header;
        this.cells = cells;
    }

    /** Takes what is wrong with this row, by column name. */
    public Violations violations() {
        return violations;
    }

    /** Without padding; empty if the cell is, or if the file has no such column. */
    public String text(Column column) {
        Integer position = header.positions().get(column.name());
        return position == null || position >= cells.size() ? "" : cells.get(position);
    }

    /** Text that must be exact, though a spreadsheet may have taken it for a number. */
    public String identifier(Column column) {
        String text = text(column);
        if (ROUNDED.matcher(text).matches()) {
            refuse(
                    column,
                    "which a spreadsheet has rounded; format the column as text and enter it again");
        }
        return text.startsWith("'") ? text.substring(1) : text;
    }

    /** Null if the cell is empty. */
    public @Nullable Boolean flag(Column column) {
        return switch (text(column).toLowerCase(Locale.ROOT)) {
            case "" -> null;
            case "true", "yes", "y", "1", "是" -> true;
            case "false", "no", "n", "0", "否" -> false;
            default -> {
                refuse(column, "and must be true or false");
                yield null;
            }
        };
    }

    /**
     * Reads a number that has only one meaning: 1.234 has two, unless the mark is known.
     *
     * @param digits the cell's text less any unit
     * @param places most decimals that count
     * @param stated the file's decimal mark, if the request gave it
     * @return null if it was refused
     */
    public @Nullable BigDecimal decimal(
            Column column, String digits, int places, @Nullable DecimalMark stated) {
        // With three decimals allowed, 1.234 between commas is simply standard CSV.
        boolean standard = places >= 3 && header.delimiter() == ',' && !digits.contains(",");
        DecimalMark known = stated == null && standard ? DecimalMark.POINT : stated;
        List<BigDecimal> readings =
                Arrays.stream(DecimalMark.values())
                        .filter(mark ->
                                (known == null || known == mark)
                                        && digits.length() <= LONGEST_NUMBER)
                        .flatMap(mark -> mark.read(digits).stream())
                        .distinct()
                        .toList();
        if (readings.isEmpty()) {
            refuse(
                    column,
                    "and must be a plain number, such as "
                            + (known == DecimalMark.COMMA ? "19,99" : "19.99"));
        } else if (readings.size() > 1) {
            refuse(
                    column,
                    "which could mean %s or %s; add ?decimal=point or ?decimal=comma to say which is the decimal mark"
                            .formatted(plain(readings.getFirst()), plain(readings.getLast())));
        } else if (readings.getFirst().stripTrailingZeros().scale() > places) {
            refuse(column, "and must have at most " + places + " decimals");
        } else {
            return readings.getFirst();
        }
        return null;
    }

    /** Adds a violation that quotes the cell: "is 'value', cause". */
    public void refuse(Column column, String cause) {
        String text = text(column);
        String shown =
                text.codePoints()
                        .limit(LONGEST_NUMBER)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining());
        violations.add(
                column.name(),
                text.isEmpty()
                        ? "is required"
                        : "is '" + shown + (shown.equals(text) ? "" : "…") + "', " + cause);
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
