package dev.cartwheel.launcher.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PortsTest {
    @Test
    void stacksUpToFourThousandApartShareNoPortAndAvoidEphemeralOnes() {
        List<Integer> all =
                IntStream.rangeClosed(0, 40)
                        .mapToObj(n -> new Ports(100 * n))
                        .flatMap(ports -> ports.all().stream())
                        .toList();

        assertThat(all).doesNotHaveDuplicates().allMatch(port -> port < 32768);
    }

    @Test
    void theContractsPortsAreShiftedByTheOffset() {
        assertThat(new Ports(300).of(Service.GATEWAY, 1).getFirst()).isEqualTo(8380);
        assertThat(new Ports(300).terminals()).isEqualTo(7911);
    }

    @Test
    void theGreatestOffsetGivesValidPorts() {
        assertThat(Ports.parse("37000").all()).allMatch(port -> port <= 65535);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-100", "ten", "1.5", "37001", "99999999999"})
    void aBadOffsetIsRefusedByName(String offset) {
        assertThatThrownBy(() -> Ports.parse(offset))
                .hasMessageContainingAll("CARTWHEEL_PORT_OFFSET", offset);
    }
}
