package dev.cartwheel.jt808.protocol;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hex as it is copied from logs, packet captures, spreadsheets and source code. */
final class PastedHex {
    private static final Pattern SEPARATORS =
            Pattern.compile("[\\s\\p{Z}\\p{Cf},;:\"'\\[\\]{}，-]+");
    private static final Pattern PREFIX = Pattern.compile("0[xX]|\\\\x");
    private static final Pattern NOT_HEX = Pattern.compile("\\P{XDigit}");

    private PastedHex() {}

    /** The bytes of a line; none if it is blank. */
    static byte[] parse(String line) {
        var digits = new StringBuilder();
        for (String word : SEPARATORS.split(line, -1)) {
            String[] parts = PREFIX.split(word, -1);
            digits.append(parts[0]);
            for (int i = 1; i < parts.length; i++) {
                digits.append(parts[i].length() == 1 ? "0" : "").append(parts[i]);
            }
        }
        Matcher stray = NOT_HEX.matcher(digits);
        if (stray.find()) {
            throw new IllegalArgumentException(
                    "'%s' (U+%04X) is not a hex digit; give one frame a line, in UTF-8 or ASCII"
                            .formatted(stray.group(), stray.group().codePointAt(0)));
        }
        if (digits.length() % 2 != 0)
            throw new IllegalArgumentException("the number of hex digits is odd");
        return HexFormat.of().parseHex(digits);
    }
}
