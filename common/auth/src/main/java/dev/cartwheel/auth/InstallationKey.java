package dev.cartwheel.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.source.ImmutableSecret;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;

/** The secret with which one installation signs and checks its own HS256 tokens. */
public final class InstallationKey {

    private static final int BYTES = 32;
    private static final String NAME = "cartwheel";
    private static final String ROLES_CLAIM = "roles";

    private final byte[] secret;

    private InstallationKey(byte[] secret) {
        this.secret = secret;
    }

    public static InstallationKey generate() {
        byte[] secret = new byte[BYTES];
        new SecureRandom().nextBytes(secret);
        return new InstallationKey(secret);
    }

    /** Reads what {@link #encoded()} wrote. */
    public static InstallationKey parse(String base64) {
        String rule = "An installation key is the base64 of at least " + BYTES + " random bytes.";
        byte[] secret;
        try {
            secret = Base64.getDecoder().decode(base64.strip());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(rule, e);
        }
        if (secret.length < BYTES) {
            throw new IllegalArgumentException(rule);
        }
        return new InstallationKey(secret);
    }

    /** The secret in base64: the value of {@code CARTWHEEL_AUTH_KEY}. */
    public String encoded() {
        return Base64.getEncoder().encodeToString(secret);
    }

    /** A token that is accepted from now for {@code life}. */
    public String sign(String subject, Role role, Duration life) {
        if (!Subjects.isValid(subject)) {
            throw new IllegalArgumentException("A subject " + Subjects.RULE + ".");
        }
        var claims =
                new JWTClaimsSet.Builder()
                        .issuer(NAME)
                        .audience(NAME)
                        .subject(subject)
                        .claim(ROLES_CLAIM, List.of(role.claim()))
                        .claim("exp", Instant.now().plus(life).getEpochSecond())
                        .build();
        var token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
        try {
            token.sign(new MACSigner(secret));
        } catch (JOSEException e) {
            throw new IllegalStateException("This JVM cannot sign with HS256", e);
        }
        return token.serialize();
    }

    TokenVerifier verifier() {
        return new TokenVerifier(
                new JWSVerificationKeySelector<>(JWSAlgorithm.HS256, new ImmutableSecret<>(secret)),
                NAME,
                NAME,
                new RolesClaim(ROLES_CLAIM, null));
    }
}
