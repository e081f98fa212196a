package dev.cartwheel.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jwt.SignedJWT;
import dev.cartwheel.auth.TokenVerifier.Verified;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.text.ParseException;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Turns a request's headers into a {@link Caller}. A token's signature is checked once; after that
 * it costs a hash look-up until it expires.
 */
public final class Authenticator {

    private static final String SCHEME = "Bearer ";
    private static final int MAX_TOKEN_CHARACTERS = 8 * 1024;
    private static final long CACHE_BYTES = 64L << 20;
    private static final int ENTRY_OVERHEAD_BYTES = 256;
    private static final int MAX_WAITING_FOR_ISSUER = 4096;

    private final @Nullable TokenVerifier installation;
    private final @Nullable TokenVerifier oidc;
    private final InstantSource clock;
    private final Semaphore waitingForIssuer = new Semaphore(MAX_WAITING_FOR_ISSUER);

    /** Keyed by the whole header. Upkeep runs in line: waking a thread would cost more. */
    private final Cache<String, Verified> verified =
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(CACHE_BYTES)
                    .weigher((String header, Verified _) -> header.length() + ENTRY_OVERHEAD_BYTES)
                    .build();

    /** Accepts the tokens of the key, of the issuer, or of both. */
    public Authenticator(
            @Nullable InstallationKey key, @Nullable OidcIssuer issuer, InstantSource clock) {
        if (key == null && issuer == null) {
            throw new IllegalArgumentException(
                    "No way to check tokens. Set CARTWHEEL_AUTH_KEY, or CARTWHEEL_AUTH_ISSUER and"
                            + " CARTWHEEL_AUTH_AUDIENCE.");
        }
        this.installation = key == null ? null : key.verifier();
        this.oidc = issuer == null ? null : issuer.verifier();
        this.clock = clock;
    }

    /**
     * May wait for an OIDC issuer's keys.
     *
     * @throws AuthenticationFailure if the caller is not accepted
     */
    public Caller authenticate(
            @Nullable String authorizationHeader, @Nullable String onBehalfOfHeader) {
        if (authorizationHeader == null) {
            throw noToken();
        }
        Verified token = verified.getIfPresent(authorizationHeader);
        if (token == null) {
            token = verify(authorizationHeader);
            verified.put(authorizationHeader, token);
        }
        return callerOf(token, onBehalfOfHeader);
    }

    /**
     * The same for an event loop: never blocks and never throws. The result is already complete
     * unless an OIDC issuer's token is seen for the first time.
     */
    public CompletableFuture<Caller> authenticateAsync(
            @Nullable String authorizationHeader, @Nullable String onBehalfOfHeader) {
        try {
            if (oidc == null || authorizationHeader == null) {
                return CompletableFuture.completedFuture(
                        authenticate(authorizationHeader, onBehalfOfHeader));
            }
            Verified token = verified.getIfPresent(authorizationHeader);
            if (token != null) {
                return CompletableFuture.completedFuture(callerOf(token, onBehalfOfHeader));
            }
            if (!waitingForIssuer.tryAcquire()) {
                throw AuthenticationFailure.issuerUnavailable();
            }
            return CompletableFuture.supplyAsync(
                            () -> authenticate(authorizationHeader, onBehalfOfHeader),
                            Thread::startVirtualThread)
                    .whenComplete((_, _) -> waitingForIssuer.release());
        } catch (AuthenticationFailure e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private Verified verify(String header) {
        if (!header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw noToken();
        }
        if (header.length() > SCHEME.length() + MAX_TOKEN_CHARACTERS) {
            throw AuthenticationFailure.invalidToken(
                    "The token is longer than " + MAX_TOKEN_CHARACTERS + " characters.");
        }
        SignedJWT token;
        try {
            token = SignedJWT.parse(header.substring(SCHEME.length()).strip());
        } catch (ParseException | RuntimeException e) {
            // The parser meets some malformed headers with unchecked exceptions.
            throw AuthenticationFailure.invalidToken("The token is not a signed JWT.");
        }
        TokenVerifier verifier =
                JWSAlgorithm.HS256.equals(token.getHeader().getAlgorithm()) ? installation : oidc;
        if (verifier == null) {
            throw AuthenticationFailure.invalidToken("The token's algorithm is not accepted.");
        }
        return verifier.verify(token);
    }

    private Caller callerOf(Verified token, @Nullable String onBehalfOfHeader) {
        if (clock.millis() >= token.expiresAtMs()) {
            throw AuthenticationFailure.invalidToken(TokenVerifier.EXPIRED);
        }
        Caller caller = token.caller();
        if (onBehalfOfHeader == null || caller.role() == Role.CUSTOMER) {
            return caller;
        }
        return new Caller(caller.subject(), caller.role(), customerIn(onBehalfOfHeader));
    }

    /** Servers hand a header over byte for character; a customer's name is UTF-8, as in a token. */
    private static String customerIn(String header) {
        String customer;
        try {
            customer =
                    UTF_8.newDecoder()
                            .decode(ISO_8859_1.newEncoder().encode(CharBuffer.wrap(header)))
                            .toString();
        } catch (CharacterCodingException e) {
            throw badCustomer("must be UTF-8");
        }
        if (!Subjects.isValid(customer)) {
            throw badCustomer(Subjects.RULE);
        }
        return customer;
    }

    private static AuthenticationFailure badCustomer(String rule) {
        return new AuthenticationFailure(
                400, "invalid-on-behalf-of", Caller.ON_BEHALF_OF_HEADER + " " + rule + ".");
    }

    private static AuthenticationFailure noToken() {
        return new AuthenticationFailure(
                401, "unauthenticated", "Send a token as Authorization: Bearer.");
    }
}
