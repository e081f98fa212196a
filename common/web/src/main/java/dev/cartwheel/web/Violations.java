package dev.cartwheel.web;

import dev.cartwheel.web.Problem.FieldError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Collects what is wrong with a request, so that one reply names every bad field. A check returns
 * the value, or a stand-in if it was bad; call {@link #refuseIfAny} before using the results.
 */
public final class Violations {
    private final List<FieldError> errors = new ArrayList<>();

    /** The field at which JSON went wrong, such as {@code items[2].sku}; empty at the root. */
    public static String pathOf(JacksonException e) {
        var path = new StringBuilder();
        for (JacksonException.Reference step : e.getPath()) {
            if (step.getPropertyName() == null) {
                path.append('[').append(step.getIndex()).append(']');
            } else {
                path.append(path.isEmpty() ? "" : ".").append(step.getPropertyName());
            }
        }
        return path.toString();
    }

    public void add(String field, String message) {
        errors.add(new FieldError(field, message));
    }

    public String text(String field, @Nullable String value, int maxLength) {
        if (value == null || value.isBlank()) {
            add(field, "is required");
            return "";
        }
        if (value.codePointCount(0, value.length()) > maxLength) {
            add(field, "must be at most " + maxLength + " characters");
        } else if (value.codePoints().anyMatch(Violations::isNotText)) {
            add(field, "must not contain control characters or half of a surrogate pair");
        }
        return value;
    }

    /** Blank counts as absent, since forms send empty fields that way. */
    public @Nullable String optionalText(String field, @Nullable String value, int maxLength) {
        return value == null || value.isBlank() ? null : text(field, value, maxLength);
    }

    public long number(String field, @Nullable Long value, long min, long max) {
        if (value == null) {
            add(field, "is required");
        } else if (value < min) {
            add(field, "must be at least " + min);
        } else if (value > max) {
            add(field, "must be at most " + max);
        } else {
            return value;
        }
        return min;
    }

    public List<FieldError> errors() {
        return List.copyOf(errors);
    }

    public void refuseIfAny() {
        if (!errors.isEmpty()) {
            throw Problem.ofFields(400, "invalid-request", errors);
        }
    }

    private static boolean isNotText(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.SURROGATE -> true;
            case Character.CONTROL -> codePoint != '\n' && codePoint != '\r' && codePoint != '\t';
            default -> false;
        };
    }
}
