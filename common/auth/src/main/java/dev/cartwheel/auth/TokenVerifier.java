package dev.cartwheel.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.ExpiredJWTException;
import java.util.Set;

/** Checks the tokens of one issuer. The key selector fixes which algorithms count. */
final class TokenVerifier {

    /** Who a token names, and until when. */
    record Verified(Caller caller, long expiresAtMs) {}

    static final String EXPIRED = "The token has expired.";

    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
    private final RolesClaim roles;

    TokenVerifier(
            JWSKeySelector<SecurityContext> keys,
            String issuer,
            String audience,
            RolesClaim roles) {
        this.roles = roles;
        processor.setJWSKeySelector(keys);
        processor.setJWSTypeVerifier(
                new DefaultJOSEObjectTypeVerifier<>(
                        JOSEObjectType.JWT,
                        new JOSEObjectType("at+jwt"),
                        new JOSEObjectType("application/at+jwt"),
                        null));
        processor.setJWTClaimsSetVerifier(
                new DefaultJWTClaimsVerifier<>(
                        audience, new JWTClaimsSet.Builder().issuer(issuer).build(), Set.of()));
    }

    Verified verify(SignedJWT token) {
        JWTClaimsSet claims = claimsOf(token);
        if (claims.getExpirationTime() == null) {
            throw AuthenticationFailure.invalidToken("The token has no expiry.");
        }
        String subject = claims.getSubject();
        if (subject == null || !Subjects.isValid(subject)) {
            throw AuthenticationFailure.invalidToken("The token's subject " + Subjects.RULE + ".");
        }
        Role role = roles.highestIn(claims.getClaims());
        if (role == null) {
            throw new AuthenticationFailure(
                    403, "no-role", "The token grants no role: customer, service or operator.");
        }
        return new Verified(
                new Caller(subject, role, null),
                claims.getExpirationTime().toInstant().toEpochMilli());
    }

    private JWTClaimsSet claimsOf(SignedJWT token) {
        try {
            return processor.process(token, null);
        } catch (KeySourceException e) {
            throw AuthenticationFailure.issuerUnavailable();
        } catch (ExpiredJWTException e) {
            throw AuthenticationFailure.invalidToken(EXPIRED);
        } catch (BadJOSEException | JOSEException e) {
            throw AuthenticationFailure.invalidToken(
                    "The token's signature, issuer, audience or start time is not accepted.");
        }
    }
}
