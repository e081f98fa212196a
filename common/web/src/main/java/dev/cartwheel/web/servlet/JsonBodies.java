package dev.cartwheel.web.servlet;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.type.LogicalType;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.converter.json.Jackson2ObjectMapperBuilder;
import org.springframework.http.converter.json.MappingJackson2HttpMessageConverter;

/** Reads JSON bodies up to a size limit, guessing nothing, and names the field that was wrong. */
public final class JsonBodies extends MappingJackson2HttpMessageConverter {
    private final int limitBytes;

    JsonBodies(ObjectMapper json, int limitBytes) {
        super(json);
        this.limitBytes = limitBytes;
    }

    /** By default Jackson would read a quantity of 1.9 as 1, and the last of two equal keys. */
    static void makeStrict(Jackson2ObjectMapperBuilder builder) {
        builder.serializationInclusion(JsonInclude.Include.NON_NULL)
                .featuresToDisable(
                        DeserializationFeature.ACCEPT_FLOAT_AS_INT,
                        MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .featuresToEnable(
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
                        JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                .postConfigurer(
                        json ->
                                json.coercionConfigFor(LogicalType.Textual)
                                        .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                        .setCoercion(
                                                CoercionInputShape.Boolean, CoercionAction.Fail));
    }

    @Override
    public Object read(Type type, @Nullable Class<?> context, HttpInputMessage message)
            throws IOException {
        return parse(readBytes(message.getBody()), type);
    }

    /** With a length, a reply is one write; in chunks it is two, here and again at the gateway. */
    @Override
    protected void writeInternal(Object value, @Nullable Type type, HttpOutputMessage message)
            throws IOException {
        byte[] body = getObjectMapper().writeValueAsBytes(value);
        message.getHeaders().setContentLength(body.length);
        message.getBody().write(body);
    }

    /** For a route that must see the bytes, to check a signature, before they are parsed. */
    public byte[] readBytes(InputStream stream) throws IOException {
        byte[] body = stream.readNBytes(limitBytes + 1);
        if (body.length > limitBytes) {
            throw Problem.tooLarge(limitBytes);
        }
        return body;
    }

    public Object parse(byte[] body, Type type) {
        try {
            Object value = getObjectMapper().readValue(body, getObjectMapper().constructType(type));
            if (value == null) {
                throw Problem.invalid("body", "must be an object");
            }
            return value;
        } catch (JsonMappingException e) {
            throw e.getCause() instanceof JsonParseException syntax
                    ? malformed(pathOf(e), syntax.getOriginalMessage())
                    : Problem.invalid(pathOf(e), expectation(e));
        } catch (JsonProcessingException e) {
            throw malformed("body", e.getOriginalMessage());
        } catch (IOException e) {
            throw malformed("body", "it is not UTF-8");
        }
    }

    private static Problem malformed(String field, String cause) {
        return Problem.ofField(
                400,
                "malformed-json",
                field,
                "is not valid JSON: "
                        + cause.replaceFirst("(?s) \\(start marker.*|: enable `.*", ""));
    }

    private static String pathOf(JsonMappingException e) {
        String path = Violations.pathOf(e);
        return path.isEmpty() ? "body" : path;
    }

    private static String expectation(JsonMappingException e) {
        if (e.getCause() instanceof InputCoercionException) {
            return "is out of range";
        }
        return e instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null
                ? Expectations.of(mismatch.getTargetType())
                : "is not valid";
    }
}
