package dev.cartwheel.gateway.console;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param tileUrl a template with {z}, {x} and {y}; empty for a map with no tiles
 * @param clientId of a public client at the OIDC issuer; empty if people sign in by link only
 * @param tokenUrl the issuer's token endpoint, needed only if it is on another host than the issuer
 */
@ConfigurationProperties("cartwheel.console")
record ConsoleSettings(
        @DefaultValue("") String tileUrl,
        @DefaultValue("") String tileAttribution,
        @DefaultValue("") String clientId,
        @DefaultValue("openid") String scope,
        @DefaultValue("") String tokenUrl) {

    /** Leaflet puts a, b or c for {s}. */
    private static final Pattern ORIGIN =
            Pattern.compile(
                    "(https?://(\\{s}\\.)?([A-Za-z0-9.-]+|\\[[0-9A-Fa-f:]+])(:\\d+)?)(/\\S*)?");

    /** Besides the gateway, the page can reach only the tile server, for images, and the issuer. */
    String contentSecurityPolicy(String issuer) {
        return String.join(
                "; ",
                "default-src 'none'",
                "script-src 'self'",
                "style-src 'self'",
                "img-src 'self' blob: data:" + source("cartwheel.console.tile-url", tileUrl),
                "connect-src 'self'"
                        + source("cartwheel.auth.issuer", clientId.isEmpty() ? "" : issuer)
                        + source("cartwheel.console.token-url", tokenUrl),
                "base-uri 'none'",
                "form-action 'none'",
                "frame-ancestors 'none'",
                "require-trusted-types-for 'script'",
                "trusted-types default");
    }

    private static String source(String setting, String url) {
        if (url.isEmpty()) {
            return "";
        }
        Matcher parts = ORIGIN.matcher(url);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    setting
                            + " must be an http or https URL, with {s} only as the first label of its host");
        }
        return " " + parts.group(1).replace("{s}", "*");
    }
}
