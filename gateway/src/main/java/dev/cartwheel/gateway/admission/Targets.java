package dev.cartwheel.gateway.admission;

import dev.cartwheel.web.Problem;
import java.net.URI;
import java.util.regex.Pattern;

/**
 * Refuses a path that a service could read differently from the gateway. What passes is forwarded
 * byte for byte, so it can reach nothing but what its route matched.
 */
final class Targets {

    /** Empty and dot segments, path parameters, and escaped separators or control characters. */
    private static final Pattern AMBIGUOUS =
            Pattern.compile(
                    "//|/(\\.|%2e){1,2}(/|$)|;|%(2f|5c|3b|7f|[01])", Pattern.CASE_INSENSITIVE);

    private Targets() {}

    static void check(URI target) {
        String path = target.getRawPath();
        String query = target.getRawQuery();
        if (!isAscii(path) || (query != null && !isAscii(query))) {
            throw malformed("Characters outside ASCII must be percent-encoded");
        }
        if (!isPlain(path) && AMBIGUOUS.matcher(path).find()) {
            throw malformed(
                    "A path has no empty or dot segment, semicolon, backslash, escaped slash or"
                            + " control character");
        }
    }

    /** Spares nearly every request the regular expression. */
    private static boolean isPlain(String path) {
        return path.indexOf('%') < 0
                && path.indexOf('.') < 0
                && path.indexOf(';') < 0
                && !path.contains("//");
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }

    private static Problem malformed(String rule) {
        return new Problem(400, "malformed-path", rule);
    }
}
