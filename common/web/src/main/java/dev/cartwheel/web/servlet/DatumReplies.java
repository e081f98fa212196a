package dev.cartwheel.web.servlet;

import dev.cartwheel.geo.Datum;
import dev.cartwheel.geo.Place;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ObjectNode;

/** Converts the replies of {@link InDatum} routes. */
@ControllerAdvice
final class DatumReplies implements ResponseBodyAdvice<Object> {
    private final ObjectMapper json;

    DatumReplies(ObjectMapper json) {
        this.json = json;
    }

    @Override
    public boolean supports(
            MethodParameter reply, Class<? extends HttpMessageConverter<?>> converter) {
        return reply.hasMethodAnnotation(InDatum.class);
    }

    @Override
    public @Nullable Object beforeBodyWrite(
            @Nullable Object body,
            MethodParameter reply,
            MediaType type,
            Class<? extends HttpMessageConverter<?>> converter,
            ServerHttpRequest request,
            ServerHttpResponse response) {
        if (((ServletServerHttpRequest) request)
                        .getServletRequest()
                        .getAttribute(DatumParameter.WANTED)
                instanceof Datum datum) {
            JsonNode tree = json.valueToTree(body);
            convert(tree, datum);
            return tree;
        }
        return body;
    }

    private static void convert(JsonNode node, Datum datum) {
        if (node instanceof ObjectNode object
                && node.path("latitude").isNumber()
                && node.path("longitude").isNumber()) {
            Place place =
                    datum.fromWgs84(
                            new Place(
                                    node.path("latitude").asDouble(),
                                    node.path("longitude").asDouble()));
            object.put("latitude", place.latitude())
                    .put("longitude", place.longitude())
                    .put(DatumParameter.NAME, datum.label());
        } else {
            node.forEach(child -> convert(child, datum));
        }
    }
}
