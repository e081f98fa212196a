package dev.cartwheel.gateway.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.web.Problem;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.util.DigestUtils;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** The console's files, read once into memory. No request names a place on the class path. */
final class ConsoleFiles {
    private static final String OWN = "/console/";
    private static final String WEBJARS = "classpath*:META-INF/resources/webjars/";
    private static final Map<String, String> VENDOR =
            Map.of(
                    "leaflet.js", "leaflet/*/dist/leaflet-src.esm.js",
                    "leaflet.css", "leaflet/*/dist/leaflet.css",
                    "uplot.js", "uplot/*/dist/uPlot.esm.js",
                    "uplot.css", "uplot/*/dist/uPlot.min.css");

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Content(byte[] bytes, MediaType type, String tag) {}

    private final Map<String, Content> byPath = new HashMap<>();
    private final String policy;

    ConsoleFiles(String policy, byte[] settings) throws IOException {
        this.policy = policy;
        var classPath = new PathMatchingResourcePatternResolver();
        String root =
                classPath
                        .getResource("classpath:console/index.html")
                        .getURL()
                        .toString()
                        .replaceFirst("index\\.html$", "");
        for (Resource file : classPath.getResources(root + "**/*.*")) {
            String url = file.getURL().toString();
            add(url.substring(url.lastIndexOf(OWN) + OWN.length()), file.getContentAsByteArray());
        }
        for (var library : VENDOR.entrySet()) {
            add(
                    "vendor/" + library.getKey(),
                    classPath.getResources(WEBJARS + library.getValue())[0]
                            .getContentAsByteArray());
        }
        add("settings.json", settings);
    }

    /** A browser checks each file's tag at each load, so an upgrade never mixes two versions. */
    Mono<ServerResponse> serve(String path) {
        Content content = byPath.get(path);
        if (content == null) {
            return Mono.error(Problem.notFound("file"));
        }
        return ServerResponse.ok()
                .contentType(content.type())
                .cacheControl(CacheControl.noCache())
                .eTag(content.tag())
                .header("Content-Security-Policy", policy)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "strict-origin")
                .bodyValue(content.bytes());
    }

    private void add(String name, byte[] bytes) {
        var type = new MediaType(MediaTypeFactory.getMediaType(name).orElseThrow(), UTF_8);
        // The policy is part of the tag, so that a changed setting reaches a cached page.
        String tag = DigestUtils.md5DigestAsHex(bytes) + Integer.toHexString(policy.hashCode());
        byPath.put("/" + name, new Content(bytes, type, tag));
    }
}
