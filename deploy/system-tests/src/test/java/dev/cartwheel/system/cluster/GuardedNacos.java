package dev.cartwheel.system.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Nacos;
import dev.cartwheel.servers.Passwords;
import dev.cartwheel.servers.Site;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** A Nacos that authenticates its clients, and what an operator does in it. */
final class GuardedNacos {
    private static final String DOCUMENT = "/admin/cs/config?groupName=DEFAULT_GROUP&dataId=";

    final Nacos server;
    private final HttpClient http =
            HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .build();
    private String token = "";

    GuardedNacos(Site site) {
        server =
                new Nacos(
                        site,
                        Nacos.freePort(),
                        Loopback.freePort(),
                        Passwords.generate(),
                        "nacos.core.auth.enabled=true\n");
    }

    /** Call once the server is launched. */
    void awaitAndSignIn() throws IOException, InterruptedException {
        server.awaitReady();
        String login = "/auth/user/login?username=" + Nacos.USER + "&password=" + server.password();
        token = json("POST", login).required("accessToken").asString();
    }

    Map<String, String> environment() {
        return Map.of(
                "CARTWHEEL_NACOS_ADDRESS", server.address(),
                "SPRING_CLOUD_NACOS_USERNAME", Nacos.USER,
                "SPRING_CLOUD_NACOS_PASSWORD", server.password());
    }

    void publish(String name, String content) throws IOException, InterruptedException {
        json("POST", DOCUMENT + name + "&content=" + URLEncoder.encode(content, UTF_8));
    }

    String document(String name) throws IOException, InterruptedException {
        return json("GET", DOCUMENT + name).at("/data/content").asString();
    }

    int instancesOf(String service) throws IOException, InterruptedException {
        return json("GET", instancesPath(service)).required("data").size();
    }

    int statusWithoutAnAccount(String service) throws IOException, InterruptedException {
        return send("GET", instancesPath(service), "").statusCode();
    }

    private static String instancesPath(String service) {
        return "/client/ns/instance/list?serviceName=" + service;
    }

    private JsonNode json(String method, String path) throws IOException, InterruptedException {
        HttpResponse<String> reply = send(method, path, token);
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        return new ObjectMapper().readTree(reply.body());
    }

    private HttpResponse<String> send(String method, String path, String accessToken)
            throws IOException, InterruptedException {
        var request =
                HttpRequest.newBuilder(
                                URI.create("http://" + server.address() + "/nacos/v3" + path))
                        .timeout(ClusterStack.PATIENCE)
                        .method(method, HttpRequest.BodyPublishers.noBody());
        if (!accessToken.isEmpty()) request.header("Authorization", "Bearer " + accessToken);
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
