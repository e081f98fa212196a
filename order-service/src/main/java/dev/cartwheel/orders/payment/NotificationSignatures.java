package dev.cartwheel.orders.payment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.cartwheel.web.Problem;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Checks that a notification was signed with the shared secret, within five minutes of now. */
@Component
final class NotificationSignatures {
    private static final int MIN_SECRET_BYTES = 24;

    private final @Nullable Webhook verifier;

    NotificationSignatures(@Value("${cartwheel.payment.secret:}") String secret) throws Exception {
        if (!secret.isEmpty()
                && Base64.getDecoder().decode(secret.replaceFirst("^whsec_", "")).length
                        < MIN_SECRET_BYTES) {
            throw new IllegalArgumentException(
                    "cartwheel.payment.secret must hold at least " + MIN_SECRET_BYTES + " bytes");
        }
        this.verifier = secret.isEmpty() ? null : new Webhook(secret);
    }

    void verify(byte[] body, HttpHeaders headers) {
        if (verifier == null) {
            throw new Problem(
                    503,
                    "notifications-not-configured",
                    "No secret for payment notifications is set");
        }
        try {
            verifier.verify(
                    new String(body, UTF_8),
                    java.net.http.HttpHeaders.of(
                            headers.headerSet().stream()
                                    .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)),
                            (_, _) -> true));
        } catch (WebhookVerificationException e) {
            throw new Problem(401, "bad-signature", String.valueOf(e.getMessage()));
        }
    }
}
