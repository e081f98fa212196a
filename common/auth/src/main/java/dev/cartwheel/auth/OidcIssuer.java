package dev.cartwheel.auth;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import java.net.URI;
import java.util.HashSet;
import org.jspecify.annotations.Nullable;

/**
 * An OpenID Connect provider whose tokens are accepted.
 *
 * @param issuer exactly as in the tokens' {@code iss}
 * @param audience must be among the tokens' {@code aud}
 * @param rolesClaim a claim's name, or a path such as {@code realm_access.roles}
 * @param defaultRole for tokens that list no role; without it they are refused
 */
public record OidcIssuer(
        URI issuer, String audience, String rolesClaim, @Nullable Role defaultRole) {

    public OidcIssuer {
        if (!IssuerKeys.isTrustworthy(issuer)) {
            throw new IllegalArgumentException(
                    "An OIDC issuer must be an https URL, or http on loopback: " + issuer);
        }
        if (audience.isBlank()) {
            throw new IllegalArgumentException(
                    "Set CARTWHEEL_AUTH_AUDIENCE: without it, tokens that the issuer made for any"
                            + " other application would be accepted.");
        }
    }

    TokenVerifier verifier() {
        // No HMAC: a published key must never serve as a shared secret.
        var algorithms = new HashSet<JWSAlgorithm>(JWSAlgorithm.Family.RSA);
        algorithms.addAll(JWSAlgorithm.Family.EC);
        return new TokenVerifier(
                new JWSVerificationKeySelector<>(algorithms, new IssuerKeys(issuer)),
                issuer.toString(),
                audience,
                new RolesClaim(rolesClaim, defaultRole));
    }
}
