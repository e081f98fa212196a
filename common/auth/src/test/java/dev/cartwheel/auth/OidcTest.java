package dev.cartwheel.auth;

import static dev.cartwheel.auth.Tokens.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a small issuer on loopback. */
class OidcTest {

    private static RSAKey key;

    private final AtomicInteger keyFetches = new AtomicInteger();
    private volatile JWK published = key;
    private volatile boolean down;
    private volatile CompletableFuture<?> answering = CompletableFuture.completedFuture(null);
    private HttpServer server;
    private String issuer;

    @BeforeAll
    static void generateKey() throws Exception {
        key = new RSAKeyGenerator(2048).keyID("first").generate();
    }

    @BeforeEach
    void startIssuer() throws Exception {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        issuer = "http://127.0.0.1:" + server.getAddress().getPort() + "/realm";
        serve(
                "/realm/.well-known/openid-configuration",
                () -> "{\"issuer\":\"%s\",\"jwks_uri\":\"%s/keys\"}".formatted(issuer, issuer));
        serve(
                "/realm/keys",
                () -> {
                    keyFetches.incrementAndGet();
                    return new JWKSet(published).toString();
                });
        server.start();
    }

    @AfterEach
    void stopIssuer() {
        server.stop(0);
    }

    @Test
    void rolesAreFoundWhereTheIssuerKeepsThem() throws Exception {
        String token =
                signed(
                        key,
                        claims().claim("realm_access", Map.of("roles", List.of("OPERATOR")))
                                .claim("https://shop.invalid/roles", "openid service"));

        assertThat(roleOf(token, "roles", null)).isEqualTo(Role.CUSTOMER);
        assertThat(roleOf(token, "realm_access.roles", null)).isEqualTo(Role.OPERATOR);
        assertThat(roleOf(token, "https://shop.invalid/roles", null)).isEqualTo(Role.SERVICE);
        assertThat(roleOf(token, "absent.claim", Role.CUSTOMER)).isEqualTo(Role.CUSTOMER);
        assertRefused(403, "no-role", () -> roleOf(token, "absent.claim", null));
    }

    @Test
    void tokensForOthersAndConfusedAlgorithmsAreRefused() throws Exception {
        var publicKeyAsSecret = new MACSigner(key.toRSAPublicKey().getEncoded());
        var both =
                new Authenticator(
                        InstallationKey.generate(), oidc("roles", null), InstantSource.system());

        for (String token :
                List.of(
                        signed(key, claims().audience("another-application")),
                        signed(key, claims().audience(List.of())),
                        signed(key, claims().issuer(issuer + "/other")),
                        signed(key, claims().claim("exp", null)),
                        Tokens.bearer(
                                new JWSHeader(JWSAlgorithm.HS256), claims(), publicKeyAsSecret),
                        Tokens.bearer(
                                new JWSHeader(JWSAlgorithm.HS512), claims(), publicKeyAsSecret))) {
            assertRefused(401, "invalid-token", () -> both.authenticate(token, null));
        }
    }

    @Test
    void unknownKeysCannotFloodTheIssuerAndANewKeyIsPickedUp() throws Exception {
        var authenticator = authenticator("roles", null);
        JWK next = new ECKeyGenerator(Curve.P_256).keyID("second").generate();
        String token = signed(next, claims());

        for (int i = 0; i < 100; i++) {
            assertRefused(401, "invalid-token", () -> authenticator.authenticate(token, null));
        }
        assertThat(keyFetches.get()).isLessThan(20);

        published = next;
        awaitAccepted(authenticator, token);
    }

    @Test
    void anIssuerThatIsDownGives503UntilItReturnsAndKnownKeysOutliveIt() throws Exception {
        var authenticator = authenticator("roles", null);
        String token = signed(key, claims());

        down = true;
        for (int i = 0; i < 5; i++) {
            assertRefused(503, "issuer-unavailable", () -> authenticator.authenticate(token, null));
        }
        down = false;
        awaitAccepted(authenticator, token);

        down = true;
        assertThat(authenticator.authenticate(signed(key, claims().subject("bob")), null).subject())
                .isEqualTo("bob");
    }

    @Test
    void aSlowIssuerNeverHoldsAnAsynchronousCaller() throws Exception {
        var authenticator = authenticator("roles", null);
        String token = signed(key, claims());
        answering = new CompletableFuture<>();

        CompletableFuture<Caller> first = authenticator.authenticateAsync(token, null);
        assertThat(first).isNotDone();
        answering.complete(null);

        assertThat(first).succeedsWithin(Duration.ofSeconds(30));
        assertThat(authenticator.authenticateAsync(token, null)).isCompletedWithValue(first.get());
    }

    private static void awaitAccepted(Authenticator authenticator, String token) {
        await().ignoreException(AuthenticationFailure.class)
                .until(() -> authenticator.authenticate(token, null).subject().equals("ann"));
    }

    private Role roleOf(String token, String rolesClaim, Role defaultRole) {
        return authenticator(rolesClaim, defaultRole).authenticate(token, null).role();
    }

    private Authenticator authenticator(String rolesClaim, Role defaultRole) {
        return new Authenticator(null, oidc(rolesClaim, defaultRole), InstantSource.system());
    }

    private OidcIssuer oidc(String rolesClaim, Role defaultRole) {
        return new OidcIssuer(URI.create(issuer), "shop", rolesClaim, defaultRole);
    }

    private JWTClaimsSet.Builder claims() {
        return Tokens.claims(issuer, "shop");
    }

    private static String signed(JWK key, JWTClaimsSet.Builder claims) throws Exception {
        var algorithm = key instanceof RSAKey ? JWSAlgorithm.RS256 : JWSAlgorithm.ES256;
        return Tokens.bearer(
                new JWSHeader.Builder(algorithm).keyID(key.getKeyID()).build(),
                claims,
                new DefaultJWSSignerFactory().createJWSSigner(key));
    }

    private void serve(String path, Supplier<String> document) {
        server.createContext(
                path,
                exchange -> {
                    answering.join();
                    byte[] body = document.get().getBytes(UTF_8);
                    exchange.sendResponseHeaders(down ? 500 : 200, body.length);
                    exchange.getResponseBody().write(body);
                    exchange.close();
                });
    }
}
