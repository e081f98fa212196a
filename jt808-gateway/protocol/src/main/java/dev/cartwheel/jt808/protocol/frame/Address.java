package dev.cartwheel.jt808.protocol.frame;

import dev.cartwheel.jt808.protocol.layout.Version;

/**
 * The part of a header that stays the same for a terminal, and that replies must echo.
 *
 * @param revision the protocol version byte of a 2019 header; 0 for the others
 */
public record Address(TerminalNumber number, Version version, int revision) {
    public Address {
        if (!number.fits(version)) {
            throw new IllegalArgumentException(
                    "a " + version + " header holds 12 digits, too few for " + number);
        }
    }

    public static Address of(String number, Version version) {
        return new Address(TerminalNumber.parse(number), version, version == Version.V2019 ? 1 : 0);
    }

    /** The number as it is on the wire, leading zeros included. */
    public String digits() {
        return number.digits(version);
    }
}
