package dev.cartwheel.runtime.observe;

import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param endpoint a collector's OTLP/HTTP address; empty for no export
 * @param headers sent with each export, such as {@code Authorization}
 * @param tracesPerSecond the most that one gateway starts, and the most that it continues
 */
@ConfigurationProperties("cartwheel.otlp")
public record OtlpSettings(
        @DefaultValue("") String endpoint,
        @DefaultValue Map<String, String> headers,
        @DefaultValue("10") int tracesPerSecond) {
    private static final String PATH = "/v1/traces";

    public OtlpSettings {
        if (!endpoint.isBlank() && !endpoint.matches("https?://\\S+")) {
            throw new IllegalArgumentException(
                    "cartwheel.otlp.endpoint must be a URL, such as http://collector:4318");
        }
        if (tracesPerSecond < 0) {
            throw new IllegalArgumentException(
                    "cartwheel.otlp.traces-per-second must not be negative");
        }
    }

    String tracesUrl() {
        return endpoint.replaceFirst("(" + PATH + ")?/?$", PATH);
    }
}
