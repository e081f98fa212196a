package dev.cartwheel.jt808.fleet.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SentTest {
    private static Sent sent(int bytes) {
        Bytes body = Bytes.copyOf(new byte[bytes]);
        return new Sent("13800000000", Version.V2013, Instant.EPOCH, 0x0200, 0, 0, 0, body);
    }

    @Test
    void portionsKeepTheOrderAndNeverSplitARecord() {
        var records =
                List.of(
                        List.of(sent(4)),
                        List.of(sent(7), sent(1)),
                        List.of(sent(50)),
                        List.of(sent(2)),
                        List.of(sent(3)));

        assertThat(Sent.inPortions(records, 10))
                .containsExactly(
                        List.of(sent(4), sent(7), sent(1)),
                        List.of(sent(50)),
                        List.of(sent(2), sent(3)));
    }
}
