package dev.cartwheel.jt808.protocol.frame;

import dev.cartwheel.jt808.protocol.layout.Version;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * The number in a header: up to twenty BCD digits, of which {@code low} holds the last sixteen.
 * Leading zeros make no difference. Some devices send binary, so a digit may be a to f.
 */
public record TerminalNumber(int high, long low) {
    private static final Pattern DIGITS = Pattern.compile("\\p{XDigit}{1,20}");

    public TerminalNumber {
        if (high >>> 16 != 0)
            throw new IllegalArgumentException("a terminal number has at most 20 digits");
    }

    public static TerminalNumber parse(String digits) {
        if (!DIGITS.matcher(digits).matches()) {
            throw new IllegalArgumentException("a terminal number is 1 to 20 digits");
        }
        int split = Math.max(0, digits.length() - 16);
        return new TerminalNumber(
                HexFormat.fromHexDigits(digits, 0, split),
                HexFormat.fromHexDigitsToLong(digits, split, digits.length()));
    }

    /** Whether the header of a version has room for this number. */
    public boolean fits(Version version) {
        return version == Version.V2019 || (high == 0 && low >>> 48 == 0);
    }

    /** The number as that version's header carries it: 12 or 20 digits. */
    public String digits(Version version) {
        String all = HexFormat.of().toHexDigits((short) high) + HexFormat.of().toHexDigits(low);
        return version == Version.V2019 || !fits(version) ? all : all.substring(8);
    }

    /** The number without leading zeros. */
    @Override
    public String toString() {
        return high == 0
                ? Long.toHexString(low)
                : Integer.toHexString(high) + HexFormat.of().toHexDigits(low);
    }
}
