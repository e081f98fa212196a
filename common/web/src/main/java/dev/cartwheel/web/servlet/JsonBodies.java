package dev.cartwheel.web.servlet;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Type;
import java.time.Instant;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.LogicalType;

/** Reads JSON bodies up to a size limit, guessing nothing, and names the field that was wrong. */
public final class JsonBodies {
    private final JsonMapper json;
    private final int limitBytes;

    JsonBodies(JsonMapper json, int limitBytes) {
        this.json = json;
        this.limitBytes = limitBytes;
    }

    /** By default Jackson would read a quantity of 1.9 as 1, and the last of two equal keys. */
    static void makeStrict(JsonMapper.Builder builder) {
        builder.changeDefaultPropertyInclusion(_ -> JsonInclude.Value.ALL_NON_NULL)
                .addModule(new SimpleModule().addDeserializer(Instant.class, new Times()))
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .withCoercionConfig(
                        LogicalType.Textual,
                        text ->
                                text.setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                        .setCoercion(
                                                CoercionInputShape.Boolean, CoercionAction.Fail));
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
            Object value = json.readValue(body, json.constructType(type));
            if (value == null) {
                throw Problem.invalid("body", "must be an object");
            }
            return value;
        } catch (InputCoercionException e) {
            throw Problem.invalid(pathOf(e), "is out of range");
        } catch (DatabindException e) {
            throw Problem.invalid(pathOf(e), expectation(e));
        } catch (JacksonIOException e) {
            throw malformed("body", "it is not UTF-8");
        } catch (JacksonException e) {
            throw malformed(pathOf(e), e.getOriginalMessage());
        }
    }

    private static Problem malformed(String field, String cause) {
        return Problem.ofField(
                400,
                "malformed-json",
                field,
                "is not valid JSON: "
                        + cause.replaceFirst(
                                "(?s) \\((start marker|for \\w+ starting).*|: enable `.*", ""));
    }

    private static String pathOf(JacksonException e) {
        String path = Violations.pathOf(e);
        return path.isEmpty() ? "body" : path;
    }

    private static String expectation(DatabindException e) {

        return e instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null
                ? Expectations.of(mismatch.getTargetType())
                : "is not valid";
    }
}
