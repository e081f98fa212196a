package dev.cartwheel.auth;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An issuer's public keys, found through its discovery document. They are fetched on first use, so
 * a process starts while the issuer is down, and again when they age or a token names a new one.
 */
final class IssuerKeys implements JWKSource<SecurityContext> {

    private static final Logger log = LoggerFactory.getLogger(IssuerKeys.class);

    private static final int TIMEOUT_MS = 3_000;
    private static final int MAX_DOCUMENT_BYTES = 256 * 1024;
    private static final Duration FETCH_INTERVAL = Duration.ofSeconds(2);
    private static final Duration OUTAGE_TOLERANCE = Duration.ofHours(24);
    private static final Set<String> LOOPBACK = Set.of("127.0.0.1", "localhost", "[::1]");

    private final ResourceRetriever http =
            new DefaultResourceRetriever(TIMEOUT_MS, TIMEOUT_MS, MAX_DOCUMENT_BYTES);
    private final URI issuer;
    private final JWKSource<SecurityContext> cached;
    private volatile boolean lastFetchSucceeded;

    IssuerKeys(URI issuer) {
        this.issuer = issuer;
        this.cached =
                JWKSourceBuilder.create(discoveryDocumentOf(issuer), this::fetchKeys)
                        .refreshAheadCache(false)
                        .rateLimited(FETCH_INTERVAL.toMillis())
                        .outageTolerant(OUTAGE_TOLERANCE.toMillis())
                        .build();
    }

    /** Whether nobody on the way can swap what this address serves. */
    static boolean isTrustworthy(URI address) {
        return address.getHost() != null
                && ("https".equals(address.getScheme())
                        || ("http".equals(address.getScheme())
                                && LOOPBACK.contains(address.getHost())));
    }

    @Override
    public List<JWK> get(JWKSelector selector, @Nullable SecurityContext context)
            throws KeySourceException {
        try {
            return cached.get(selector, context);
        } catch (RateLimitReachedException e) {
            // The keys are fresh and this one is not among them: the token is at fault.
            if (lastFetchSucceeded) {
                return List.of();
            }
            throw e;
        }
    }

    private Resource fetchKeys(URL discoveryDocument) throws IOException {
        try {
            Map<String, Object> document =
                    JSONObjectUtils.parse(http.retrieveResource(discoveryDocument).getContent());
            if (!issuer.toString().equals(document.get("issuer"))) {
                throw new IOException("its discovery document names " + document.get("issuer"));
            }
            URI keys = JSONObjectUtils.getURI(document, "jwks_uri");
            if (keys == null || !isTrustworthy(keys)) {
                throw new IOException("its jwks_uri is missing or not https");
            }
            Resource keySet = http.retrieveResource(keys.toURL());
            lastFetchSucceeded = true;
            return keySet;
        } catch (IOException | ParseException e) {
            lastFetchSucceeded = false;
            log.warn("Cannot fetch the keys of {}: {}", issuer, e.toString());
            throw new IOException(e);
        }
    }

    private static URL discoveryDocumentOf(URI issuer) {
        String base = issuer.toString().replaceFirst("/$", "");
        try {
            return URI.create(base + "/.well-known/openid-configuration").toURL();
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException("Not an issuer's URL: " + issuer, e);
        }
    }
}
