package dev.cartwheel.web;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The W3C trace context of a request, which the events it causes carry on. */
public record TraceContext(@Nullable String traceparent) {
    public static final String HEADER = "traceparent";
    public static final TraceContext NONE = new TraceContext(null);

    private static final Pattern FORMAT =
            Pattern.compile("00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}");

    /** A malformed header is dropped, as the standard requires. */
    public static TraceContext parse(@Nullable String header) {
        return header != null && FORMAT.matcher(header).matches() ? new TraceContext(header) : NONE;
    }
}
