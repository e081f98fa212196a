package dev.cartwheel.launcher.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Nacos;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The documents in Nacos's default namespace: settings, traffic rules and their history. */
final class NacosDocuments {
    private static final String CONFIG = "/admin/cs/config";
    private static final int TIMEOUT_MS = 60_000;

    private final Nacos nacos;
    private final String token;

    record Document(String dataId, String groupName, String type, String content) {}

    NacosDocuments(Nacos nacos) throws IOException {
        this.nacos = nacos;
        Map<String, Object> account = Map.of("username", Nacos.USER, "password", nacos.password());
        this.token =
                call(nacos, "", "POST", "/auth/user/login", account).path("accessToken").asString();
    }

    List<Document> all() throws IOException {
        var all = new ArrayList<Document>();
        for (int page = 1; ; page++) {
            JsonNode list =
                    call(
                            "GET",
                            CONFIG + "/list",
                            Map.of(
                                    "pageNo",
                                    page,
                                    "pageSize",
                                    100,
                                    "search",
                                    "blur",
                                    "configDetail",
                                    ""));
            for (JsonNode item : list.required("pageItems")) {
                String id = item.required("dataId").asString();
                String group = item.required("groupName").asString();
                JsonNode whole = call("GET", CONFIG, Map.of("dataId", id, "groupName", group));
                all.add(
                        new Document(
                                id,
                                group,
                                whole.path("type").asString("text"),
                                whole.required("content").asString()));
            }
            if (page >= list.path("pagesAvailable").asInt()) return all;
        }
    }

    void publish(List<Document> documents) throws IOException {
        for (Document document : documents) {
            call("POST", CONFIG, Archive.JSON.convertValue(document, Map.class));
        }
    }

    private JsonNode call(String method, String path, Map<?, ?> fields) throws IOException {
        return call(nacos, token, method, path, fields).required("data");
    }

    private static JsonNode call(
            Nacos nacos, String token, String method, String path, Map<?, ?> fields)
            throws IOException {
        String form =
                fields.entrySet().stream()
                        .map(f -> f.getKey() + "=" + URLEncoder.encode("" + f.getValue(), UTF_8))
                        .collect(joining("&"));
        boolean posts = method.equals("POST");
        URI url =
                URI.create(
                        "http://%s/nacos/v3%s%s"
                                .formatted(nacos.address(), path, posts ? "" : "?" + form));
        var http = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
        http.setConnectTimeout(TIMEOUT_MS);
        http.setReadTimeout(TIMEOUT_MS);
        http.setRequestProperty("Accept", "application/json");
        http.setRequestProperty("accessToken", token);
        if (posts) {
            http.setRequestProperty(
                    "Content-Type", "application/x-www-form-urlencoded; charset=UTF-8");
            http.setDoOutput(true);
            try (OutputStream body = http.getOutputStream()) {
                body.write(form.getBytes(UTF_8));
            }
        }
        if (http.getResponseCode() != HttpURLConnection.HTTP_OK) {
            throw new Failure(
                    "Nacos answers %d to %s %s%n  Log: %s"
                            .formatted(http.getResponseCode(), method, path, nacos.log()));
        }
        try (InputStream reply = http.getInputStream()) {
            return Archive.JSON.readTree(reply);
        }
    }
}
