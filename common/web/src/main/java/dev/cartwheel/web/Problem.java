package dev.cartwheel.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.ObjectMapper;

/** A refusal, answered as RFC 9457 {@code application/problem+json}. */
public final class Problem extends RuntimeException {
    public static final String MEDIA_TYPE = "application/problem+json";

    private static final ObjectMapper JSON = new ObjectMapper();

    private final int status;
    private final String code;
    private final List<FieldError> errors;

    /**
     * @param field a path into the body, such as {@code items[0].sku}, or a parameter's or header's
     *     name
     */
    public record FieldError(String field, String message) {}

    /** The reply's body. */
    public record Body(
            int status,
            String code,
            String title,
            String detail,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FieldError> errors) {}

    /**
     * @param code stable, lower case with hyphens; programs switch on it
     */
    public Problem(int status, String code, String detail) {
        this(status, code, detail, List.of());
    }

    public Problem(int status, String code, String detail, List<FieldError> errors) {
        // Refusals are routine, thousands a second at a peak, so they carry no stack trace.
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
        this.errors = List.copyOf(errors);
    }

    public static Problem ofFields(int status, String code, List<FieldError> errors) {
        FieldError first = errors.getFirst();
        String more = errors.size() > 1 ? " (and " + (errors.size() - 1) + " more)" : "";
        return new Problem(status, code, first.field() + " " + first.message() + more, errors);
    }

    public static Problem ofField(int status, String code, String field, String message) {
        return ofFields(status, code, List.of(new FieldError(field, message)));
    }

    public static Problem invalid(String field, String message) {
        return ofField(400, "invalid-request", field, message);
    }

    public static Problem notFound(String thing) {
        return new Problem(404, "not-found", "There is no such " + thing);
    }

    public static Problem tooLarge(long limitBytes) {
        return ofField(413, "body-too-large", "body", "must be at most " + limitBytes + " bytes");
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    public List<FieldError> errors() {
        return errors;
    }

    /** The headers that go with this status, besides the content type. */
    public Map<String, String> headers() {
        return switch (status) {
            case 401 -> Map.of("WWW-Authenticate", "Bearer");
            case 429, 503, 504 -> Map.of("Retry-After", "1");
            default -> Map.of();
        };
    }

    public byte[] toJson() {
        String title = Character.toUpperCase(code.charAt(0)) + code.substring(1).replace('-', ' ');

        return JSON.writeValueAsBytes(
                new Body(status, code, title, String.valueOf(getMessage()), errors));
    }
}
