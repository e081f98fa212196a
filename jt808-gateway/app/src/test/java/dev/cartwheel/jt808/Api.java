package dev.cartwheel.jt808;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/** An operator's client. JSON is given with bare names and single quotes. */
final class Api {
    private static final ObjectMapper JSON =
            JsonMapper.builder()
                    .enable(
                            JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES,
                            JsonReadFeature.ALLOW_SINGLE_QUOTES)
                    .build();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int port;
    private final InstallationKey key;
    private final String operator;

    record Answer(HttpResponse<byte[]> response) {
        int status() {
            return response.statusCode();
        }

        String text() {
            return new String(response.body(), UTF_8);
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse(null);
        }

        JsonNode ok() {
            assertThat(status()).as(this::text).isBetween(200, 299);
            return json(text());
        }

        /** The fields that a refusal names. */
        List<String> refused(int status) {
            assertThat(status()).as(this::text).isEqualTo(status);
            return json(text()).findValuesAsString("field");
        }
    }

    Api(int port, InstallationKey key) {
        this.port = port;
        this.key = key;
        this.operator = bearer(Role.OPERATOR);
    }

    static JsonNode json(String text) {

        return JSON.readTree(text);
    }

    String bearer(Role role) {
        return "Bearer " + key.sign("tester", role, Duration.ofHours(1));
    }

    Answer get(String path, String... headers) {
        return call("GET", path, null, headers);
    }

    Answer put(String path, String body) {
        return call("PUT", path, body);
    }

    Answer delete(String path) {
        return call("DELETE", path, null);
    }

    /** Queues a command, and gives its path. */
    String command(String number, String body) {
        String path = "/terminals/" + number + "/commands";
        Answer queued = call("POST", path, body, "Idempotency-Key", UUID.randomUUID().toString());
        assertThat(queued.status()).as(queued::text).isEqualTo(202);
        return path + "/" + queued.ok().path("id").asString();
    }

    JsonNode ended(String command) {
        return get(command, "Prefer", "wait=30").ok();
    }

    Answer call(String method, String path, String body, String... headers) {
        return send(
                method, path, body == null ? null : json(body).toString().getBytes(UTF_8), headers);
    }

    /** A path is under /api/v1 unless it starts with two slashes. */
    Answer send(String method, String path, byte[] body, String... headers) {
        var request =
                HttpRequest.newBuilder(
                                URI.create(
                                        "http://127.0.0.1:"
                                                + port
                                                + (path.startsWith("//")
                                                        ? path.substring(1)
                                                        : "/api/v1" + path)))
                        .header("Authorization", operator)
                        .header("Content-Type", "application/json")
                        .method(
                                method,
                                body == null
                                        ? HttpRequest.BodyPublishers.noBody()
                                        : HttpRequest.BodyPublishers.ofByteArray(body));
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return new Answer(
                http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join());
    }
}
