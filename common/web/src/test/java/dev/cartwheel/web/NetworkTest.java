package dev.cartwheel.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.InetAddress;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest {
    @ParameterizedTest
    @CsvSource({
        "10.0.0.0/8, 10.255.0.1, true",
        "10.0.0.0/9, 10.128.0.1, false",
        "10.0.0.1, 10.0.0.1, true",
        "10.0.0.1, 10.0.0.0, false",
        "0.0.0.0/0, ::1, false",
        "2001:db8::/32, 2001:db8:1::1, true",
        "1, 0.0.0.1, false",
        "10.0.0.0/33, 10.0.0.0, false"
    })
    void aNetworkHoldsOnlyItsOwnAddresses(String network, String address, boolean contains) {
        assertThat(
                        Network.parse(network)
                                .filter(n -> n.contains(InetAddress.ofLiteral(address)))
                                .isPresent())
                .isEqualTo(contains);
    }

    @ParameterizedTest
    @ValueSource(strings = {"10/8", "10.0.0.0/33", "localhost"})
    void aSettingThatIsNoNetworkIsRefusedByName(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Network.ofSetting("trusted-proxies", text))
                .withMessageStartingWith("trusted-proxies")
                .withMessageEndingWith(text);
    }
}
