package dev.cartwheel.orders.webhook;

import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.events.EventTypes;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The body of {@code PUT /webhooks/{id}}.
 *
 * @param secret absent to keep the present one, or to have one made
 */
record SubscriptionRequest(
        @Nullable String url, @Nullable List<@Nullable String> types, @Nullable String secret) {
    static final String SECRET_PREFIX = "whsec_";

    private static final int MAX_URL_LENGTH = 2000;
    private static final int MAX_TYPES = 100;
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

    /** 24 to 64 bytes in padded base64, as Standard Webhooks asks. */
    private static final Pattern SECRET =
            Pattern.compile(
                    SECRET_PREFIX
                            + "(?=[^=]{32})(?=.{0,84}$|.{86}==$)([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?");

    /** Hosts such as 0x7f000001 and 0177.0.0.1, which resolvers read in different ways. */
    private static final Pattern ENDS_IN_NUMBER =
            Pattern.compile("(?i)([^:]*\\.)?(\\d+|0x[0-9a-f]*)\\.?");

    private static final Pattern DOTTED_QUAD =
            Pattern.compile("(0|[1-9]\\d{0,2})(\\.(0|[1-9]\\d{0,2})){3}");

    record Checked(String name, URI url, List<String> types, @Nullable String secret) {}

    Checked check(String name) {
        var violations = new Violations();
        if (!NAME.matcher(name).matches()) {
            violations.add(
                    "id",
                    "must be 1 to 64 letters, digits or . _ - and start with a letter or digit");
        }
        String address = requireNonNullElse(url, "");
        objectionTo(address).ifPresent(objection -> violations.add("url", objection));
        if (types == null || types.isEmpty() || types.size() > MAX_TYPES) {
            violations.add("types", "must list 1 to " + MAX_TYPES + " event types");
        }
        if (secret != null && !SECRET.matcher(secret).matches()) {
            violations.add(
                    "secret", "must be " + SECRET_PREFIX + " and then 24 to 64 bytes in base64");
        }
        violations.refuseIfAny();
        return new Checked(name, URI.create(address), knownTypes(), secret);
    }

    private List<String> knownTypes() {
        List<String> known = new ArrayList<>();
        List<Problem.FieldError> errors = new ArrayList<>();
        for (int i = 0; types != null && i < types.size(); i++) {
            String field = "types[" + i + "]";
            String type = requireNonNullElse(types.get(i), "");
            EventTypes.objectionTo(type)
                    .ifPresentOrElse(
                            objection -> errors.add(new Problem.FieldError(field, objection)),
                            () -> known.add(type));
        }
        if (!errors.isEmpty()) {
            throw Problem.ofFields(422, "unknown-event-type", errors);
        }
        return known.stream().distinct().toList();
    }

    private static Optional<String> objectionTo(String address) {
        if (address.isBlank()) {
            return Optional.of("is required");
        }
        if (address.length() > MAX_URL_LENGTH || address.chars().anyMatch(c -> c > '~')) {
            return Optional.of(
                    "must be at most "
                            + MAX_URL_LENGTH
                            + " ASCII characters; use Punycode and percent-encoding");
        }
        URI uri;
        try {
            uri = new URI(address).parseServerAuthority();
        } catch (URISyntaxException e) {
            return Optional.of("is not a URL: " + e.getReason());
        }
        String host = uri.getHost();
        if (host == null || !String.valueOf(uri.getScheme()).matches("(?i)https?")) {
            return Optional.of("must start with https:// or http:// and name a host");
        }
        if (uri.getRawUserInfo() != null || uri.getRawFragment() != null) {
            return Optional.of("must have no user name, password or fragment");
        }
        if (uri.getPort() == 0 || uri.getPort() > 65_535) {
            return Optional.of("must have a port from 1 to 65535");
        }
        return ENDS_IN_NUMBER.matcher(host).matches() && !DOTTED_QUAD.matcher(host).matches()
                ? Optional.of("must write an IPv4 address as four decimal numbers")
                : Optional.empty();
    }
}
