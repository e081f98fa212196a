package dev.cartwheel.web.csv;

import java.util.regex.Pattern;

/** The marks that keep a cell's text from being taken for a formula or a number. */
final class Cells {
    /** A spreadsheet set to another delimiter starts a new cell inside ours, quotes or not. */
    private static final String CELL_START = "(?<=^|[;\\t\\r\\n])";

    private static final String FORMULA = "(?=[\\p{Z}\"']*+[=+\\-@＝＋－＠])";
    private static final Pattern UNGUARDED = Pattern.compile(CELL_START + FORMULA);
    private static final Pattern GUARD = Pattern.compile(CELL_START + "'" + FORMULA);

    private Cells() {}

    static String guard(String text) {
        return UNGUARDED.matcher(text).replaceAll("'");
    }

    /** What the person meant: no padding, no guard, no {@code ="007"} wrapper, plain line ends. */
    static String clean(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isPadding(cell.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(cell.charAt(end - 1))) {
            end--;
        }
        String text = cell.substring(start, end).replace("\r\n", "\n").replace('\r', '\n');
        if (text.startsWith("=\"") && text.indexOf('"', 2) == text.length() - 1) {
            return text.substring(2, text.length() - 1);
        }
        return text.indexOf('\'') < 0 ? text : GUARD.matcher(text).replaceAll("");
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c)
                || Character.isSpaceChar(c)
                || c == '\uFEFF'
                || c == '\u200B';
    }
}
