package dev.cartwheel.bench.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cartwheel.servers.Failure;
import io.netty.buffer.ByteBuf;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DecodingTest {
    private final Frames frames = Frames.generate();

    @AfterEach
    void release() {
        frames.buffers().forEach(ByteBuf::release);
    }

    @Test
    void bothSidesDecodeWhatWasSent() {
        for (Decoder decoder : List.of(new LayoutDecoder(), new PlainDecoder())) {
            var side = new Decoding(decoder, frames);

            assertThat(side.run(Duration.ZERO).operations()).isEqualTo(frames.buffers().size());
            side.audit();
        }
    }

    @Test
    void theAuditNoticesOtherValues() {
        var side =
                new Decoding(
                        new LayoutDecoder(),
                        new Frames(frames.buffers(), frames.facts().reversed()));
        side.run(Duration.ZERO);

        assertThatThrownBy(side::audit).isInstanceOf(Failure.class);
    }

    @Test
    void aClassPathWithoutThePeerIsRefused() {
        assertThatThrownBy(() -> new PeerDecoder("no-such.jar"))
                .hasMessageStartingWith("CARTWHEEL_BENCH_JT808_PEER must hold");
    }
}
