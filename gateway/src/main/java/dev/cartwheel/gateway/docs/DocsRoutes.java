package dev.cartwheel.gateway.docs;

import static org.springframework.web.reactive.function.server.ServerResponse.ok;

import dev.cartwheel.gateway.forwarding.Upstreams;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.MissingNode;

/** Serves the page, its four files and the document. None needs a token or the network. */
@Configuration(proxyBeanMethods = false)
class DocsRoutes {

    private static final String DOCUMENT = "/v3/api-docs";
    private static final String SWAGGER_UI = "classpath*:META-INF/resources/webjars/swagger-ui/*/";
    private static final String SAME_ORIGIN_ONLY =
            "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

    /** Anyone may ask for the document, so asking must not reach the services each time. */
    private static final Duration FRESH = Duration.ofSeconds(5);

    private static final Duration PATIENCE = Duration.ofSeconds(20);

    @Bean
    RouterFunction<ServerResponse> docs(Upstreams upstreams, ObjectMapper json) throws IOException {
        Mono<String> document =
                Flux.fromIterable(upstreams.names())
                        .flatMapSequential(name ->
                                documentOf(name, upstreams, json).map(own -> Map.entry(name, own)))
                        .collect(
                                MergedDocument::new,
                                (all, own) -> all.add(own.getKey(), own.getValue()))
                        .map(MergedDocument::toJson)
                        .cache(FRESH);
        return RouterFunctions.route()
                .GET(
                        DOCUMENT,
                        _ ->
                                document.flatMap(
                                        ok().contentType(MediaType.APPLICATION_JSON)::bodyValue))
                .GET("/docs", file("classpath:docs/index.html", "text/html"))
                .GET("/docs/start.js", file("classpath:docs/start.js", "text/javascript"))
                .GET("/docs/swagger-ui.css", file(SWAGGER_UI + "swagger-ui.css", "text/css"))
                .GET(
                        "/docs/swagger-ui-bundle.js",
                        file(SWAGGER_UI + "swagger-ui-bundle.js", "text/javascript"))
                .build();
    }

    private static Mono<JsonNode> documentOf(
            String service, Upstreams upstreams, ObjectMapper json) {
        return upstreams
                .fetch(service, DOCUMENT)
                .flatMap(body -> Mono.fromCallable(() -> json.readTree(body)))
                .timeout(PATIENCE)
                .onErrorComplete()
                .defaultIfEmpty(MissingNode.getInstance());
    }

    private static HandlerFunction<ServerResponse> file(String location, String type)
            throws IOException {
        byte[] content =
                new PathMatchingResourcePatternResolver()
                        .getResources(location)[0].getContentAsByteArray();
        MediaType contentType = MediaType.valueOf(type + ";charset=UTF-8");
        return _ ->
                ok().contentType(contentType)
                        .header("Content-Security-Policy", SAME_ORIGIN_ONLY)
                        .bodyValue(content);
    }
}
