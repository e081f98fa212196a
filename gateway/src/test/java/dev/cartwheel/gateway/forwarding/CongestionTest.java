package dev.cartwheel.gateway.forwarding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

class CongestionTest {
    private final AtomicLong nanos = new AtomicLong();
    private final Congestion congestion = new Congestion(nanos::get);
    private final Disposable call = congestion.counting(Mono.never()).subscribe();

    @Test
    void aBurstMayQueue() {
        assertThat(congestion.refuses(1)).isFalse();
    }

    @Test
    void afterAnOverflowOnlyWhatFindsAConnectionIsLetIn() {
        congestion.refused();
        assertThat(congestion.refuses(1)).isTrue();
        assertThat(congestion.refuses(2)).isFalse();

        call.dispose();
        assertThat(congestion.refuses(1)).isFalse();
    }

    @Test
    void aFloodLastsWhileThereAreRefusals() {
        congestion.refused();
        for (int i = 0; i < 3; i++) {
            nanos.addAndGet(Congestion.CALM.toNanos() - 1);
            assertThat(congestion.refuses(1)).isTrue();
        }

        nanos.addAndGet(Congestion.CALM.toNanos());
        assertThat(congestion.refuses(1)).isFalse();
    }
}
