package dev.cartwheel.auth;

import static dev.cartwheel.auth.Tokens.assertRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class AuthenticatorTest {

    private final InstallationKey key = InstallationKey.generate();
    private Instant now = Instant.now();
    private final Authenticator authenticator = new Authenticator(key, null, () -> now);

    @ParameterizedTest
    @EnumSource
    void aSignedTokenNamesItsSubjectAndRole(Role role) {
        assertThat(authenticator.authenticate(bearer("张三 🛒", role), null))
                .isEqualTo(new Caller("张三 🛒", role, null));
    }

    @Test
    void aCachedTokenStopsWorkingWhenItExpires() {
        String token = bearer("ann", Role.CUSTOMER);
        Caller first = authenticator.authenticate(token, null);
        assertThat(authenticator.authenticate(token, null)).isSameAs(first);

        now = Instant.now().plus(Duration.ofHours(1));

        assertRefused(401, "invalid-token", () -> authenticator.authenticate(token, null));
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", "Bearer", "Basic YTpi"})
    void aRequestWithoutATokenIsRefused(String header) {
        assertRefused(401, "unauthenticated", () -> authenticator.authenticate(header, null));
    }

    @Test
    void forgedAndMalformedTokensAreRefused() throws Exception {
        for (String header :
                List.of(
                        "Bearer ",
                        "Bearer a.b.c",
                        "Bearer bnVsbA.bnVsbA.bnVsbA",
                        "Bearer " + "a".repeat(9000),
                        "Bearer " + new PlainJWT(claims().build()).serialize(),
                        "Bearer "
                                + InstallationKey.generate()
                                        .sign("a", Role.OPERATOR, Duration.ofHours(1)),
                        "Bearer " + key.sign("ann", Role.CUSTOMER, Duration.ofSeconds(-1)),
                        signed(claims().claim("exp", null)),
                        signed(claims().claim("nbf", now.getEpochSecond() + 300)),
                        signed(claims().subject(null)),
                        signed(claims().issuer("other")),
                        signed(claims().audience("other")))) {
            assertRefused(401, "invalid-token", () -> authenticator.authenticate(header, null));
        }
    }

    @Test
    void theHighestListedRoleCountsAndNoneIsRefused() throws Exception {
        String several = signed(claims().claim("roles", List.of("x", "operator", "customer")));
        String none = signed(claims().claim("roles", List.of("admin")));

        assertThat(authenticator.authenticate(several, null).role()).isEqualTo(Role.OPERATOR);
        assertRefused(403, "no-role", () -> authenticator.authenticate(none, null));
    }

    @Test
    void aServiceActsAsTheCustomerItNames() {
        String token = bearer("shop", Role.SERVICE);
        String onTheWire = new String("张三".getBytes(UTF_8), ISO_8859_1);

        Caller acting = authenticator.authenticate(token, onTheWire);
        Caller itself = authenticator.authenticate(token, null);

        assertThat(acting.actor()).isEqualTo("张三");
        assertThat(acting.actsAsCustomer()).isTrue();
        assertThat(itself.actor()).isEqualTo("shop");
        assertThat(itself.actsAsCustomer()).isFalse();
    }

    @Test
    void aCustomerCannotActAsAnother() {
        assertThat(authenticator.authenticate(bearer("ann", Role.CUSTOMER), "bob"))
                .isEqualTo(new Caller("ann", Role.CUSTOMER, null));
    }

    static Stream<String> badNames() {
        return Stream.of("", " ann", "ann ", "ann\u00a0", "a\nb", "a\u007f", "x".repeat(256));
    }

    @ParameterizedTest
    @MethodSource("badNames")
    void aBadNameIsRefusedWhereverItAppears(String name) throws Exception {
        String asSubject = signed(claims().subject(name));
        String service = bearer("shop", Role.SERVICE);

        assertThatIllegalArgumentException().isThrownBy(() -> bearer(name, Role.CUSTOMER));
        assertRefused(401, "invalid-token", () -> authenticator.authenticate(asSubject, null));
        assertRefused(400, "invalid-on-behalf-of", () -> authenticator.authenticate(service, name));
    }

    @Test
    void aProcessStartsOnlyWithAUsableWayToCheckTokens() {
        var process =
                new ApplicationContextRunner()
                        .withConfiguration(AutoConfigurations.of(AuthAutoConfiguration.class));

        process.run(c -> assertThat(c).getFailure().hasMessageContaining("CARTWHEEL_AUTH_KEY"));
        process.withPropertyValues("cartwheel.auth.key=c2hvcnQ=")
                .run(c -> assertThat(c).getFailure().hasMessageContaining("32 random bytes"));
        process.withPropertyValues("cartwheel.auth.issuer=https://id.invalid")
                .run(c -> assertThat(c).getFailure().hasStackTraceContaining("AUTH_AUDIENCE"));
        process.withPropertyValues(
                        "cartwheel.auth.issuer=http://id.invalid", "cartwheel.auth.audience=shop")
                .run(c -> assertThat(c).getFailure().hasStackTraceContaining("https URL"));
        process.withPropertyValues("cartwheel.auth.key=" + key.encoded())
                .run(c -> assertThat(c).hasSingleBean(Authenticator.class));
    }

    private String bearer(String subject, Role role) {
        return "Bearer " + key.sign(subject, role, Duration.ofHours(1));
    }

    private static JWTClaimsSet.Builder claims() {
        return Tokens.claims("cartwheel", "cartwheel");
    }

    private String signed(JWTClaimsSet.Builder claims) throws Exception {
        var signer = new MACSigner(Base64.getDecoder().decode(key.encoded()));
        return Tokens.bearer(new JWSHeader(JWSAlgorithm.HS256), claims, signer);
    }
}
