package dev.cartwheel.orders.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;

/** A subscriber on 127.0.0.1 that remembers what it was sent. */
final class Receiver implements AutoCloseable {
    static final HttpHandler HANG = _ -> {};

    final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    volatile HttpHandler behaviour;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    record Request(Headers headers, String body) {
        String id() {
            return headers.getFirst("webhook-id");
        }

        JsonNode event() {
            return Instance.json(body);
        }
    }

    Receiver(HttpHandler behaviour) {
        this.behaviour = behaviour;
        try {
            server =
                    HttpServer.create(
                            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 128);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    static HttpHandler answering(int status, String body) {
        return exchange -> {
            try (exchange) {
                byte[] bytes = body.getBytes(UTF_8);
                exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
                exchange.getResponseBody().write(bytes);
            }
        };
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
    }

    List<String> subjects() {
        return requests.stream()
                .map(request -> request.event().path("subject").asString())
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        HttpHandler current = behaviour;
        requests.add(
                new Request(
                        exchange.getRequestHeaders(),
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
        current.handle(exchange);
    }
}
