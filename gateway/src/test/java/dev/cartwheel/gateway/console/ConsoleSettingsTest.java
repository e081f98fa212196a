package dev.cartwheel.gateway.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ConsoleSettingsTest {
    private static final String ISSUER = "https://id.example.com/realms/shop";

    @Test
    void byDefaultThePageCanReachOnlyTheGateway() {
        assertThat(new ConsoleSettings("", "", "", "openid", "").contentSecurityPolicy(ISSUER))
                .contains(
                        "default-src 'none'; script-src 'self'; style-src 'self';",
                        "connect-src 'self';")
                .doesNotContain("http", "unsafe", "*");
    }

    @Test
    void tilesAndTheIssuerAddOnlyTheirOrigins() {
        var settings =
                new ConsoleSettings(
                        "https://{s}.tiles.example.com:8443/{z}/{x}/{y}.png?key=1",
                        "",
                        "console",
                        "openid",
                        "https://tokens.example.com/token");

        assertThat(settings.contentSecurityPolicy(ISSUER))
                .contains(
                        "img-src 'self' blob: data: https://*.tiles.example.com:8443;",
                        "connect-src 'self' https://id.example.com https://tokens.example.com;");
    }

    @Test
    void aTileUrlThatThePolicyCannotNameIsRefused() {
        for (String url :
                List.of(
                        "tiles/{z}/{x}/{y}.png",
                        "https://t{s}.example.com/{z}",
                        "https://example.com; script-src *")) {
            assertThatThrownBy(() ->
                            new ConsoleSettings(url, "", "", "openid", "")
                                    .contentSecurityPolicy(""))
                    .hasMessageContaining("cartwheel.console.tile-url");
        }
    }
}
