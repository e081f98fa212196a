package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.TerminalNumber;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Register;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.TerminalProperties;

/**
 * What a simulated terminal says about itself. It follows from the number, so it survives restarts.
 */
final class Hardware {
    private static final String MANUFACTURER = "CWSIM";
    private static final String MODEL = "SIM-1";
    private static final String FIRMWARE = "1.0";

    private Hardware() {}

    static Register registration(Address address) {
        return new Register(
                33,
                100,
                MANUFACTURER,
                MODEL,
                lastDigits(address, 7),
                1,
                plate(address.number()),
                null);
    }

    static Authenticate authentication(Address address, String code) {
        return new Authenticate(code, lastDigits(address, 15), FIRMWARE);
    }

    static TerminalProperties properties(Address address) {
        return new TerminalProperties(
                4,
                MANUFACTURER,
                MODEL,
                lastDigits(address, 7),
                "8986" + lastDigits(address, 16),
                "A",
                FIRMWARE,
                3,
                32,
                null);
    }

    static String plate(TerminalNumber number) {
        return "SIM" + number.digits(Version.V2019).substring(14);
    }

    private static String lastDigits(Address address, int count) {
        return address.number().digits(Version.V2019).substring(20 - count);
    }
}
