package dev.cartwheel.system.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Stack;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The real dashboard, signed in, called as its own pages call it. */
final class Dashboard implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient browser =
            HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .cookieHandler(new CookieManager())
                    .build();
    private final String url;

    Dashboard(Stack stack) {
        Map<String, String> env = stack.clientEnvironment();
        url = env.get("SENTINEL_DASHBOARD_URL");
        send(
                "POST",
                "/auth/login?username=%s&password=%s"
                        .formatted(env.get("SENTINEL_USER"), env.get("SENTINEL_PASSWORD")),
                "");
    }

    /** The instance as a query, once the dashboard has heard of it. */
    String machine(Instance instance) {
        String app = instance.service().id();
        int port = commandPort(instance);
        await().atMost(Duration.ofSeconds(30))
                .until(() ->
                        get("/app/" + app + "/machines.json")
                                .findValuesAsString("port")
                                .contains("" + port));
        return "?app=" + app + "&ip=127.0.0.1&port=" + port;
    }

    /** Adds a rule on an instance's page, which first lists those that there are. */
    void add(Instance instance, String list, String save, String fields) {
        get(list + machine(instance));
        send(
                "POST",
                save,
                "{'app':'%s','ip':'127.0.0.1','port':%d,%s}"
                        .formatted(instance.service().id(), commandPort(instance), fields));
    }

    JsonNode get(String path) {
        return send("GET", path, "");
    }

    JsonNode send(String method, String path, String body) {
        var request =
                HttpRequest.newBuilder(URI.create(url + path))
                        .header("Content-Type", "application/json")
                        .method(
                                method,
                                HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
        String reply =
                browser.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                        .join()
                        .body();

        JsonNode result = JSON.readTree(reply);
        assertThat(result.path("success").asBoolean()).as("%s: %s", path, reply).isTrue();
        return result.path("data");
    }

    static int commandPort(Instance instance) {
        return instance.ports().get(2);
    }

    @Override
    public void close() {
        browser.shutdownNow();
    }
}
