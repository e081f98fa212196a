package dev.cartwheel.web;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An IP address, or a range such as {@code 10.0.0.0/8}. */
public record Network(InetAddress base, int prefixBits) {
    /** Java would also read a bare number, such as a customer's, as an address. */
    private static final Pattern FORM =
            Pattern.compile(
                    "(\\d{1,3}(?:\\.\\d{1,3}){3}|[\\p{XDigit}.]*:[\\p{XDigit}:.]+)(?:/(\\d{1,3}))?");

    /** Empty for any other text. Never looks a name up. */
    public static Optional<Network> parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            InetAddress base = InetAddress.ofLiteral(parts.group(1));
            int bits = 8 * base.getAddress().length;
            int prefix = parts.group(2) == null ? bits : Integer.parseInt(parts.group(2));
            return prefix <= bits ? Optional.of(new Network(base, prefix)) : Optional.empty();
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /**
     * @throws IllegalArgumentException naming the setting, for any other text
     */
    public static Network ofSetting(String setting, String text) {
        return parse(text.strip())
                .orElseThrow(() ->
                        new IllegalArgumentException(
                                setting
                                        + " takes IP addresses and ranges such as 10.0.0.0/8, not "
                                        + text));
    }

    public boolean contains(InetAddress address) {
        byte[] ours = base.getAddress();
        byte[] theirs = address.getAddress();
        return ours.length == theirs.length
                && new BigInteger(1, ours).xor(new BigInteger(1, theirs)).bitLength()
                        <= 8 * ours.length - prefixBits;
    }
}
