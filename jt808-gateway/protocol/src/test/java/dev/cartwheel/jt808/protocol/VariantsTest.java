package dev.cartwheel.jt808.protocol;

import static dev.cartwheel.jt808.protocol.Frames.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.session.RegisterLayout;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Register;
import dev.cartwheel.jt808.protocol.terminal.PropertiesLayout;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.TerminalProperties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Messages that terminals send in several widths. */
class VariantsTest {
    @Test
    void propertiesAreTheSameInEitherWidth() {
        assertThat(
                        roundTrip(
                                "7e01074059010000000001390000000300050004373030303144454d4f2d310000000000000000000000000000000000000000000000005430303030303300000000000000000000000000000000000000000000008986000000000000000303485731054657322e300320607e"))
                .isEqualTo(properties("89860000000000000003", PropertiesLayout.WIDE));
        assertThat(
                        roundTrip(
                                "7e0107405f0100000000013900000003000b0004373030303100000000000044454d4f2d310000000000000000000000000000000000000000000000005430303030303300000000000000000000000000000000000000000000008986000000000000000303485731054657322e300320687e"))
                .isEqualTo(properties("89860000000000000003", PropertiesLayout.WIDE_MANUFACTURER));
    }

    @ParameterizedTest
    @EnumSource
    void everyWidthOfPropertiesIsFoundUnderEitherHeader(PropertiesLayout layout) {
        // Read six bytes early, this ICCID gives lengths that also use up the body.
        TerminalProperties properties = properties("89860000090000000003", layout);

        for (Version version : Version.values()) {
            assertThat(
                            Frames.PROTOCOL.decode(
                                    0x0107, version, Frames.PROTOCOL.encode(properties, version)))
                    .isEqualTo(properties);
        }
    }

    private static TerminalProperties properties(String iccid, PropertiesLayout layout) {
        return new TerminalProperties(
                4, "70001", "DEMO-1", "T000003", iccid, "HW1", "FW2.0", 3, 32, layout);
    }

    @Test
    void a2011RegistrationIsKnownByItsLength() {
        assertThat(
                        roundTrip(
                                "7e01000021013900000002000100210064373030303144454d4f2d3120205430303030303202b2e2413030303032007e"))
                .isEqualTo(
                        new Register(
                                33,
                                100,
                                "70001",
                                "DEMO-1",
                                "T000002",
                                2,
                                "测A00002",
                                RegisterLayout.V2011));
    }

    @ParameterizedTest
    @CsvSource({
        "V2011,0,LSVAA4182E2123456",
        "V2011,1,''",
        "V2013,1,''",
        "V2013,0,LSVAA4182E2123456",
        "V2013,1,A1234",
        "V2019,0,LSVAA4182E2123456"
    })
    void registrationLayoutsAreToldApartWhateverThePlate(
            RegisterLayout layout, int color, String plate) {
        var register = new Register(33, 100, "70001", "DEMO-1", "T000002", color, plate, layout);
        var header = new Header(0x0100, Address.of("1", layout.edition()), 1);

        assertThat(Frames.decode(Frames.wire(new Packet(header, register))).body())
                .isEqualTo(register);
    }
}
