package dev.cartwheel.gateway.edge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PerSecondTest {
    @Test
    void eachSecondHasItsOwnAllowanceAndALateCallerDoesNotRenewIt() {
        var allowance = new PerSecond(2);

        assertThat(
                        LongStream.of(-900, -800, -700, 0, -1, 5, 999, 3000)
                                .mapToObj(ms -> allowance.take(ms * 1_000_000)))
                .containsExactly(true, true, false, true, false, true, false, true);
        assertThat(new PerSecond(0).take(0)).isFalse();
    }
}
