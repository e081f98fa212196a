package dev.cartwheel.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.web.IdempotencyKey;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import tools.jackson.databind.ObjectMapper;

/**
 * What is stored to recognise a repeated request: two 128-bit digests of 22 characters each.
 *
 * @param key of the caller and its Idempotency-Key
 * @param fingerprint of the path and the parsed body, so spacing and field order do not count
 */
public record RequestKey(String key, String fingerprint) {
    private static final ObjectMapper JSON = StoredJson.builder().build();

    public static RequestKey of(IdempotencyKey key, String path, Object body) {

        return new RequestKey(
                digest(key.caller(), key.text().getBytes(UTF_8)),
                digest(path, JSON.writeValueAsBytes(body)));
    }

    /** Refuses this request unless it is the one that was stored under its key. */
    public void requireSameAs(String storedFingerprint) {
        if (!fingerprint.equals(storedFingerprint)) {
            throw IdempotencyKey.reused();
        }
    }

    /** 128 bits of the SHA-256 of both, as 22 URL-safe characters. */
    public static String digest(String scope, byte[] content) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            sha.update((scope.length() + ":" + scope).getBytes(UTF_8));
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(Arrays.copyOf(sha.digest(content), 16));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
