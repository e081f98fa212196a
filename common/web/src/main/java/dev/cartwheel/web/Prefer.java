package dev.cartwheel.web;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code Prefer} header of RFC 7240, of which only {@code wait} is honoured. */
public record Prefer(Duration waitFor) {
    public static final String HEADER = "Prefer";
    public static final Duration MAX_WAIT = Duration.ofSeconds(30);

    private static final Prefer NOTHING = new Prefer(Duration.ZERO);
    private static final Pattern WAIT =
            Pattern.compile(
                    "(?:^|,)\\s*wait\\s*=\\s*\"?([0-9]{1,18})\"?\\s*(?:$|[,;])",
                    Pattern.CASE_INSENSITIVE);

    /** A preference that cannot be understood is ignored, as the RFC requires. */
    public static Prefer parse(@Nullable String header) {
        if (header == null) {
            return NOTHING;
        }
        Matcher wait = WAIT.matcher(header);
        return wait.find()
                ? new Prefer(
                        Duration.ofSeconds(
                                Math.min(Long.parseLong(wait.group(1)), MAX_WAIT.toSeconds())))
                : NOTHING;
    }
}
