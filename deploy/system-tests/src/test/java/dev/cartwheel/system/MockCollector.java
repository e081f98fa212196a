package dev.cartwheel.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cartwheel.servers.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Takes spans over OTLP/HTTP on loopback, and keeps them only while a test listens. */
public final class MockCollector {
    private static final String KEY = "collector-key";

    private final Queue<Span> spans = new ConcurrentLinkedQueue<>();
    private final String url;
    private volatile boolean listening;

    /**
     * @param parentId empty for the first of a trace
     * @param raw the whole span as text, attributes included
     */
    public record Span(
            String service, String name, String traceId, String id, String parentId, String raw) {}

    MockCollector() {
        try {
            HttpServer server =
                    HttpServer.create(
                            new InetSocketAddress(InetAddress.ofLiteral(Loopback.HOST), 0), 0);
            url = "http://" + Loopback.HOST + ":" + server.getAddress().getPort();
            server.createContext("/v1/traces", this::receive);
            server.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Map<String, String> settings() {
        return Map.of(
                "CARTWHEEL_OTLP_ENDPOINT", url,
                "CARTWHEEL_OTLP_HEADERS_AUTHORIZATION", KEY,
                "CARTWHEEL_OTLP_TRACESPERSECOND", "2");
    }

    public void listen(boolean on) {
        listening = on;
        spans.clear();
    }

    public List<Span> spans() {
        return List.copyOf(spans);
    }

    /** The numbers are those of the fields in OTLP's trace.proto. */
    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            var request = new Message(exchange.getRequestBody().readAllBytes());
            if (listening && KEY.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                for (Message ofResource : request.all(1)) {
                    String service =
                            ofResource.one(1).all(1).stream()
                                    .filter(pair -> pair.one(1).text().equals("service.name"))
                                    .map(pair -> pair.one(2).one(1).text())
                                    .findFirst()
                                    .orElseThrow();
                    for (Message ofScope : ofResource.all(2)) {
                        ofScope.all(2).forEach(span -> spans.add(read(service, span)));
                    }
                }
            }
            exchange.sendResponseHeaders(200, -1);
        }
    }

    private static Span read(String service, Message span) {
        return new Span(
                service,
                span.one(5).text(),
                span.one(1).hex(),
                span.one(2).hex(),
                span.one(4).hex(),
                span.text());
    }

    /** A protobuf message, of which only the fields with a length can be read. */
    private static final class Message {
        private final byte[] bytes;

        Message(byte[] bytes) {
            this.bytes = bytes;
        }

        List<Message> all(int field) {
            List<Message> found = new ArrayList<>();
            for (ByteBuffer in = ByteBuffer.wrap(bytes); in.hasRemaining(); ) {
                int tag = varint(in);
                int length =
                        switch (tag & 7) {
                            case 1 -> 8;
                            case 5 -> 4;
                            default -> varint(in);
                        };
                byte[] value = new byte[(tag & 7) == 0 ? 0 : length];
                in.get(value);
                if (tag >> 3 == field) {
                    found.add(new Message(value));
                }
            }
            return found;
        }

        Message one(int field) {
            return all(field).stream().findFirst().orElseGet(() -> new Message(new byte[0]));
        }

        String text() {
            return new String(bytes, UTF_8);
        }

        String hex() {
            return HexFormat.of().formatHex(bytes);
        }

        private static int varint(ByteBuffer in) {
            byte next = in.get();
            return next >= 0 ? next : (next & 0x7f) | (varint(in) << 7);
        }
    }
}
