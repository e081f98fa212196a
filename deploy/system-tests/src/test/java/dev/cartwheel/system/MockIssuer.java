package dev.cartwheel.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cartwheel.servers.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.ObjectMapper;

/**
 * An OIDC issuer on loopback, with one user who is always signed in. It insists on PKCE, and takes
 * each code and refresh token once.
 */
public final class MockIssuer {
    public static final String OPERATOR = "olga@issuer";
    private static final String CLIENT = "console";
    private static final String AUDIENCE = "shop";

    private final Map<String, Map<String, String>> requestsByCode = new ConcurrentHashMap<>();
    private final Set<String> refreshTokens = ConcurrentHashMap.newKeySet();
    private final ECKey key;
    private final String url;

    MockIssuer() {
        try {
            key = new ECKeyGenerator(Curve.P_256).keyID("only").generate();
            HttpServer server =
                    HttpServer.create(
                            new InetSocketAddress(InetAddress.ofLiteral(Loopback.HOST), 0), 0);
            url = "http://" + Loopback.HOST + ":" + server.getAddress().getPort();
            var discovery =
                    Map.of(
                            "issuer",
                            url,
                            "jwks_uri",
                            url + "/keys",
                            "authorization_endpoint",
                            url + "/authorize",
                            "token_endpoint",
                            url + "/token");
            server.createContext(
                    "/.well-known/openid-configuration",
                    exchange -> reply(exchange, 200, discovery));
            server.createContext(
                    "/keys", exchange -> reply(exchange, 200, new JWKSet(key).toJSONObject()));
            server.createContext("/authorize", this::authorize);
            server.createContext("/token", this::token);
            server.start();
        } catch (IOException | JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    public String url() {
        return url;
    }

    public void revokeRefreshTokens() {
        refreshTokens.clear();
    }

    public String accessToken(Instant expiry) {
        var claims =
                new JWTClaimsSet.Builder()
                        .issuer(url)
                        .audience(AUDIENCE)
                        .subject(OPERATOR)
                        .claim("roles", "operator")
                        .claim("exp", expiry.getEpochSecond());
        var token =
                new SignedJWT(
                        new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(key.getKeyID()).build(),
                        claims.build());
        try {
            token.sign(new ECDSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }

    Map<String, String> settings() {
        return Map.of(
                "CARTWHEEL_AUTH_ISSUER",
                url,
                "CARTWHEEL_AUTH_AUDIENCE",
                AUDIENCE,
                "CARTWHEEL_CONSOLE_CLIENTID",
                CLIENT);
    }

    private void authorize(HttpExchange exchange) throws IOException {
        Map<String, String> request = parameters(exchange.getRequestURI().getRawQuery());
        String code = UUID.randomUUID().toString();
        requestsByCode.put(code, request);
        exchange.getResponseHeaders()
                .set(
                        "Location",
                        request.get("redirect_uri")
                                + "?code="
                                + code
                                + "&state="
                                + request.get("state"));
        reply(exchange, 302, Map.of());
    }

    private void token(HttpExchange exchange) throws IOException {
        Map<String, String> grant =
                parameters(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        boolean good =
                switch (grant.get("grant_type")) {
                    case "authorization_code" ->
                            matches(requestsByCode.remove(grant.get("code")), grant);
                    case "refresh_token" -> refreshTokens.remove(grant.get("refresh_token"));
                    default -> false;
                };
        if (!good || !CLIENT.equals(grant.get("client_id"))) {
            reply(exchange, 400, Map.of("error", "invalid_grant"));
            return;
        }
        String refreshToken = UUID.randomUUID().toString();
        refreshTokens.add(refreshToken);
        reply(
                exchange,
                200,
                Map.of(
                        "access_token",
                        accessToken(Instant.now().plusSeconds(600)),
                        "refresh_token",
                        refreshToken));
    }

    private static boolean matches(Map<String, String> request, Map<String, String> grant) {
        try {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256")
                            .digest(grant.get("code_verifier").getBytes(UTF_8));
            return request != null
                    && "code".equals(request.get("response_type"))
                    && "S256".equals(request.get("code_challenge_method"))
                    && Base64URL.encode(digest).toString().equals(request.get("code_challenge"))
                    && request.get("redirect_uri").equals(grant.get("redirect_uri"));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Map<String, String> parameters(String form) {
        return Stream.of(form.split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(
                        Collectors.toMap(
                                pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
    }

    private static void reply(HttpExchange exchange, int status, Map<String, ?> json)
            throws IOException {
        byte[] body = new ObjectMapper().writeValueAsBytes(json);
        exchange.getResponseHeaders().set("Access-Control-Allow-Origin", "*");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
