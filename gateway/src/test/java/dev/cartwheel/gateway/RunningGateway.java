package dev.cartwheel.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The gateway in this JVM, and a client for it. */
final class RunningGateway implements AutoCloseable {

    static final String RULES = "/api/v1/admin/gateway/traffic-rules/";

    private static final InstallationKey KEY = InstallationKey.generate();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ConfigurableApplicationContext context;
    private final int port;

    static {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
    }

    RunningGateway(String... settings) {
        context = start(GatewayApplication.class, settings);
        port = context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    static ConfigurableApplicationContext start(Class<?> application, String... settings) {
        var always =
                Stream.of(
                        "server.port=0",
                        "management.server.port=-1",
                        "cartwheel.auth.key=" + KEY.encoded());
        return SpringApplication.run(
                application,
                Stream.concat(always, Stream.of(settings))
                        .map("--"::concat)
                        .toArray(String[]::new));
    }

    static String bearer(String subject, Role role) {
        return "Bearer " + KEY.sign(subject, role, Duration.ofHours(1));
    }

    static void assertProblem(HttpResponse<String> reply, int status, String code) {
        assertThat(reply.body()).contains("\"code\":\"" + code + "\"");
        assertThat(reply.statusCode()).isEqualTo(status);
        assertThat(reply.headers().firstValue("Content-Type")).hasValue("application/problem+json");
        assertThat(reply.headers().firstValue("Retry-After").isPresent())
                .isEqualTo(List.of(429, 503, 504).contains(status));
    }

    static String servedBy(HttpResponse<String> reply) {
        return reply.headers().firstValue("Served-By").orElse(reply.body());
    }

    String setting(String name) {
        return context.getEnvironment().getProperty(name);
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    /** Single quotes stand for double ones. */
    HttpResponse<String> putRules(String type, String rules) {
        return send(
                asOperator(RULES + type)
                        .header("Content-Type", "application/json")
                        .PUT(HttpRequest.BodyPublishers.ofString(rules.replace('\'', '"'))));
    }

    HttpRequest.Builder anonymous(String target) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + target))
                .timeout(Duration.ofSeconds(30));
    }

    HttpRequest.Builder as(String subject, Role role, String target) {
        return anonymous(target).header("Authorization", bearer(subject, role));
    }

    HttpRequest.Builder asOperator(String target) {
        return as("olga", Role.OPERATOR, target);
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        return sendAsync(request).join();
    }

    CompletableFuture<HttpResponse<String>> sendAsync(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    /** For what no proper client would send. Returns the whole reply. */
    String raw(String requestLine, String headers) throws IOException {
        try (Socket socket = connect()) {
            String request =
                    "%s HTTP/1.1\r\nHost: shop\r\nConnection: close\r\nAuthorization: %s\r\n%s\r\n"
                            .formatted(requestLine, bearer("olga", Role.OPERATOR), headers);
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        }
    }

    Socket connect() throws IOException {
        var socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(30_000);
        return socket;
    }

    @Override
    public void close() {
        http.shutdownNow();
        context.close();
    }
}
