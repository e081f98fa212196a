package dev.cartwheel.orders.sale;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.web.Problem;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Tickets, and the proof of work that one may cost. Both derive from a secret that never leaves the
 * service, so nobody can prepare either before the sale opens.
 */
final class Tickets {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Base64.Encoder TEXT = Base64.getUrlEncoder().withoutPadding();
    private static final Pattern TICKET = Pattern.compile("([0-9]{1,12})\\.[A-Za-z0-9_-]{22}");
    private static final int HASH_BITS = 256;

    private Tickets() {}

    static String newSecret() {
        byte[] secret = new byte[32];
        RANDOM.nextBytes(secret);
        return TEXT.encodeToString(secret);
    }

    static String issue(Sale sale, String customer, Instant expiresAt) {
        return expiresAt.getEpochSecond()
                + "."
                + sign(sale, "ticket " + expiresAt.getEpochSecond() + " " + customer);
    }

    static void require(Sale sale, String customer, @Nullable String ticket, Instant now) {
        Matcher parts = TICKET.matcher(requireNonNullElse(ticket, ""));
        if (!parts.matches()) {
            throw badTicket("is missing or malformed");
        }
        Instant expiresAt = Instant.ofEpochSecond(Long.parseLong(parts.group(1)));
        if (!MessageDigest.isEqual(
                issue(sale, customer, expiresAt).getBytes(UTF_8), parts.group().getBytes(UTF_8))) {
            throw badTicket("was not issued to this customer for this sale");
        }
        if (!now.isBefore(expiresAt)) {
            throw badTicket("has expired");
        }
    }

    static String challengeOf(Sale sale) {
        return sign(sale, "challenge");
    }

    /**
     * The SHA-256 of {@code challenge:customer:proof} must start with the sale's number of zero
     * bits.
     */
    static void requireProof(Sale sale, String customer, @Nullable String proof) {
        int bits = sale.terms().challengeBits();
        if (bits == 0) {
            return;
        }
        String challenge = challengeOf(sale);
        if (proof == null
                || new BigInteger(1, sha256(challenge + ":" + customer + ":" + proof)).bitLength()
                        > HASH_BITS - bits) {
            throw Problem.ofField(
                    403,
                    "bad-proof",
                    "proof",
                    "must make the SHA-256 of \"%s:%s:\" followed by it start with %d zero bits"
                            .formatted(challenge, customer, bits));
        }
    }

    private static Problem badTicket(String why) {
        return Problem.ofField(403, "bad-ticket", "ticket", why);
    }

    private static String sign(Sale sale, String message) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(sale.secret().getBytes(UTF_8), mac.getAlgorithm()));
            return TEXT.encodeToString(Arrays.copyOf(mac.doFinal(message.getBytes(UTF_8)), 16));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] sha256(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
