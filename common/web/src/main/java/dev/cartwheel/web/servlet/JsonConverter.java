package dev.cartwheel.web.servlet;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import tools.jackson.databind.json.JsonMapper;

/**
 * Carries JSON in and out of routes. It must not be a bean: Spring Boot would then try it before
 * the converters of text and bytes.
 */
final class JsonConverter extends JacksonJsonHttpMessageConverter {
    private final JsonBodies bodies;

    JsonConverter(JsonMapper json, JsonBodies bodies) {
        super(json);
        this.bodies = bodies;
    }

    @Override
    public Object read(
            ResolvableType type, HttpInputMessage message, @Nullable Map<String, Object> hints)
            throws IOException {
        return bodies.parse(bodies.readBytes(message.getBody()), type.getType());
    }

    /** With a length, a reply is one write; in chunks it is two, here and again at the gateway. */
    @Override
    protected void writeInternal(
            Object value,
            ResolvableType type,
            HttpOutputMessage message,
            @Nullable Map<String, Object> hints)
            throws IOException {
        byte[] body = getMapper().writeValueAsBytes(value);
        message.getHeaders().setContentLength(body.length);
        message.getBody().write(body);
    }
}
