package dev.cartwheel.bench.harness;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HttpLoadTest {

    @Test
    void everyReplyIsCountedOnceHoweverItIsFramedOrSplit() throws Exception {
        Map<Integer, Long> sent = new ConcurrentHashMap<>();
        var turn = new AtomicInteger();
        var server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(
                "/",
                exchange -> {
                    int kind = turn.getAndIncrement() % 3;
                    int status = new int[] {201, 429, 204}[kind];
                    sent.merge(status, 1L, Long::sum);
                    exchange.sendResponseHeaders(status, new int[] {10, 0, -1}[kind]);
                    for (int part = 0; status != 204 && part < 2; part++) {
                        exchange.getResponseBody().write("half.".getBytes(US_ASCII));
                        exchange.getResponseBody().flush();
                    }
                    exchange.close();
                });
        server.start();
        try {
            HttpLoad.Tally tally =
                    HttpLoad.run(
                            URI.create("http://127.0.0.1:" + server.getAddress().getPort()),
                            8,
                            Duration.ofMillis(300),
                            request ->
                                    request.put(
                                            "GET / HTTP/1.1\r\nHost: x\r\n\r\n"
                                                    .getBytes(US_ASCII)));

            assertThat(tally.replies()).hasSize(3).isEqualTo(sent);
            assertThat(tally.examples().get(201)).endsWith("\r\n\r\nhalf.half.");
            assertThatThrownBy(() -> tally.requireOnly(201)).hasMessageContaining("429=");
        } finally {
            server.stop(0);
        }
    }
}
