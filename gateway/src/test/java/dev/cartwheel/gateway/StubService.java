package dev.cartwheel.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/** Stands in for an instance: keeps what it receives and echoes the body, unless told by query. */
final class StubService implements AutoCloseable {

    record Received(String target, Headers headers) {}

    final List<Received> received = new CopyOnWriteArrayList<>();
    volatile CompletableFuture<?> release = new CompletableFuture<>();

    private final String name;
    private HttpServer server;
    private int port;

    StubService(String name) {
        this.name = name;
        start();
    }

    /** Starts again on the same port. */
    void start() {
        try {
            server =
                    HttpServer.create(
                            new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/", this::answer);
        server.start();
        port = server.getAddress().getPort();
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            received.add(
                    new Received(
                            exchange.getRequestURI().toString(), exchange.getRequestHeaders()));
            exchange.getResponseHeaders().add("Served-By", name);
            if (exchange.getRequestURI().getPath().equals("/v3/api-docs")) {
                body =
                        "{\"paths\":{\"/api/v1/%s\":{},\"/internal/x\":{}}}"
                                .formatted(name)
                                .getBytes(UTF_8);
            }
            String instruction = Objects.toString(exchange.getRequestURI().getQuery(), "");
            if (instruction.equals("drop-at-" + name)) {
                return;
            }
            int status = 200;
            switch (instruction) {
                case "hold" -> release.join();
                case "drop" -> {
                    return;
                }
                case "html" -> {
                    exchange.getResponseHeaders().add("Content-Type", "text/html");
                    status = 400;
                }
                case "failed" -> status = 500;
                case "slow" -> LockSupport.parkNanos(Duration.ofMillis(150).toNanos());
                case "empty" -> status = 204;
                default -> {}
            }
            long length = instruction.equals("chunked") ? 0 : body.length == 0 ? -1 : body.length;
            exchange.sendResponseHeaders(status, length);
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }
}
