package dev.cartwheel.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.time.Instant;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Makes tokens that no honest issuer would. */
final class Tokens {

    private Tokens() {}

    static JWTClaimsSet.Builder claims(String issuer, String audience) {
        return new JWTClaimsSet.Builder()
                .issuer(issuer)
                .audience(audience)
                .subject("ann")
                .claim("roles", List.of("customer"))
                .claim("exp", Instant.now().getEpochSecond() + 600);
    }

    static String bearer(JWSHeader header, JWTClaimsSet.Builder claims, JWSSigner signer)
            throws JOSEException {
        var token = new SignedJWT(header, claims.build());
        token.sign(signer);
        return "Bearer " + token.serialize();
    }

    static void assertRefused(int status, String code, ThrowingCallable call) {
        var failure = catchThrowableOfType(AuthenticationFailure.class, call);
        assertThat(failure).as("a refusal").isNotNull();
        assertThat(failure.status() + " " + failure.code()).isEqualTo(status + " " + code);
    }
}
