package dev.cartwheel.gateway.edge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpServerCodec;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SheddingTest {
    private static final String ORDER =
            "POST /api/v1/orders HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}";

    private final OpenRequests open = new OpenRequests();
    private final AtomicInteger shed = new AtomicInteger();
    private final EmbeddedChannel channel =
            new EmbeddedChannel(
                    new HttpServerCodec(), new Shedding(open::isIdle, shed::incrementAndGet), open);

    @Test
    void anOrderIsRefusedOnceItsBodyHasComeAndTheNextRequestGoesOn() {
        receive(ORDER.substring(0, ORDER.length() - 1));
        assertThat(sent()).isEmpty();

        receive("}GET /api/v1/skus HTTP/1.1\r\n\r\n");

        assertThat(sent())
                .startsWith("HTTP/1.1 503")
                .containsIgnoringCase("Retry-After")
                .contains("\"overloaded\"");
        assertThat(shed).hasValue(1);
        assertThat(channel.<HttpRequest>readInbound().uri()).isEqualTo("/api/v1/skus");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POST /api/v1/orders/1/payments HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}",
                "POST /api/v1/orders HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
                "GET /api/v1/orders HTTP/1.1\r\n\r\n" + ORDER
            })
    void otherRequestsAndAnOrderBehindAnUnansweredOneGoOn(String requests) {
        receive(requests);

        assertThat(sent()).isEmpty();
        assertThat(channel.inboundMessages()).isNotEmpty();
    }

    private void receive(String text) {
        channel.writeInbound(Unpooled.copiedBuffer(text, UTF_8));
    }

    private String sent() {
        return channel.outboundMessages().stream()
                .map(part -> ((ByteBuf) part).toString(UTF_8))
                .collect(Collectors.joining());
    }
}
