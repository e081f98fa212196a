package dev.cartwheel.auth;

import java.net.URI;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.Bean;

/** Provides the {@link Authenticator}, or stops a process that could check no token. */
@AutoConfiguration
@EnableConfigurationProperties(AuthAutoConfiguration.Settings.class)
public class AuthAutoConfiguration {

    @ConfigurationProperties("cartwheel.auth")
    record Settings(
            @DefaultValue("") String key,
            @DefaultValue("") String issuer,
            @DefaultValue("") String audience,
            @DefaultValue("roles") String rolesClaim,
            @Nullable Role defaultRole) {}

    @Bean
    Authenticator authenticator(Settings settings) {
        return new Authenticator(
                settings.key().isBlank() ? null : InstallationKey.parse(settings.key()),
                settings.issuer().isBlank()
                        ? null
                        : new OidcIssuer(
                                URI.create(settings.issuer()),
                                settings.audience(),
                                settings.rolesClaim(),
                                settings.defaultRole()),
                InstantSource.system());
    }
}
