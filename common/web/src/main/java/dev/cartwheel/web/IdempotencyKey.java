package dev.cartwheel.web;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A caller's {@code Idempotency-Key}. The same text from another caller is another key. */
public record IdempotencyKey(String caller, String text) {
    public static final String HEADER = "Idempotency-Key";
    public static final String REPLAYED_HEADER = "Idempotent-Replayed";
    public static final int MAX_LENGTH = 255;

    private static final Pattern ESCAPE = Pattern.compile("\\\\([\"\\\\])");

    /** Takes the header bare, or quoted as an RFC 8941 string. */
    public static IdempotencyKey parse(String caller, @Nullable String header) {
        String text = header == null ? "" : header;
        if (text.length() >= 2 && text.startsWith("\"") && text.endsWith("\"")) {
            text = ESCAPE.matcher(text.substring(1, text.length() - 1)).replaceAll("$1");
        }
        if (text.isEmpty()) {
            throw Problem.ofField(400, "idempotency-key-missing", HEADER, "is required");
        }
        if (text.length() > MAX_LENGTH) {
            throw Problem.invalid(HEADER, "must be at most " + MAX_LENGTH + " characters");
        }
        return new IdempotencyKey(caller, text);
    }

    public static Problem reused() {
        return Problem.ofField(
                422, "idempotency-key-reused", HEADER, "was already used for a different request");
    }
}
