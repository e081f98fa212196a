package dev.cartwheel.id;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ShuffleTest {
    private final Shuffle shuffle =
            new Shuffle(HexFormat.of().parseHex("1b1a1918131211100b0a090803020100"));

    @Test
    void theCipherIsSpeck() {
        assertThat(shuffle.encrypt(0x3b7265747475432dL)).isEqualTo(0x8c6fa548454e028bL);
    }

    @Test
    void neighboursRiseAsOftenAsTheyFall() {
        long rises =
                LongStream.rangeClosed(1, 10_000)
                        .filter(n -> shuffle.apply(n + 1) > shuffle.apply(n))
                        .count();

        assertThat(rises).isBetween(4_800L, 5_200L);
    }
}
