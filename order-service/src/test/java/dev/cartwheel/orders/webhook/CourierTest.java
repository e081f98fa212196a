package dev.cartwheel.orders.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpHandler;
import dev.cartwheel.web.Problem;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** One attempt against subscribers that misbehave. */
@Timeout(60)
class CourierTest {
    private static final WebhookSettings DEFAULTS = settings(Map.of());
    private static final WebhookSettings PATIENT =
            settings(Map.of("w.allowed-networks", "127.0.0.1", "w.timeout", "10m"));
    private static final WebhookSettings HASTY =
            settings(Map.of("w.allowed-networks", "127.0.0.1", "w.timeout", "1s"));

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "localhost", "[::ffff:127.0.0.1]"})
    void byDefaultLoopbackIsRefusedAtSubscriptionAndAgainAtConnection(String host) {
        try (var receiver = new Receiver(Receiver.answering(204, ""))) {
            String url = receiver.url().replace("127.0.0.1", host);
            assertThatThrownBy(
                            () -> new GuardedResolver(DEFAULTS).requirePermitted(URI.create(url)))
                    .isInstanceOfSatisfying(
                            Problem.class,
                            problem -> assertThat(problem.code()).isEqualTo("target-not-allowed"));
            assertThat(post(DEFAULTS, url).error()).contains("cartwheel.webhooks.allowed-networks");
            assertThat(receiver.requests).isEmpty();

            assertThat(post(PATIENT, url).succeeded()).isTrue();
        }
    }

    @Test
    void aRedirectIsAFailureAndIsNotFollowed() {
        try (var elsewhere = new Receiver(Receiver.answering(204, ""))) {
            Attempt attempt =
                    post(
                            PATIENT,
                            exchange -> {
                                exchange.getResponseHeaders().add("Location", elsewhere.url());
                                Receiver.answering(307, "").handle(exchange);
                            });
            assertThat(attempt.status()).isEqualTo(307);
            assertThat(attempt.succeeded()).isFalse();
            assertThat(elsewhere.requests).isEmpty();
        }
    }

    @Test
    void anEndlessReplyIsCutOff() {
        var cutOff = new AtomicBoolean();
        try (var receiver = new Receiver(streaming("x".repeat(4096), Duration.ZERO, cutOff))) {
            Attempt attempt = post(PATIENT, receiver.url());
            assertThat(attempt.succeeded()).isTrue();
            assertThat(attempt.response()).isEqualTo("x".repeat(Attempt.MAX_TEXT));
            await().untilTrue(cutOff);
        }
    }

    @Test
    void aReplyThatDripsEndsAtTheDeadlineAndItsStatusCounts() {
        assertThat(
                        post(HASTY, streaming("x", Duration.ofMillis(50), new AtomicBoolean()))
                                .succeeded())
                .isTrue();
    }

    @Test
    void silenceEndsAtTheDeadline() {
        assertThat(post(HASTY, Receiver.HANG).error()).isEqualTo("No reply within 1000 ms");
    }

    @Test
    void endlessHeadersAndDroppedConnectionsAreFailures() {
        Attempt bloated =
                post(
                        PATIENT,
                        exchange -> {
                            exchange.getResponseHeaders().add("Padding", "x".repeat(100_000));
                            Receiver.answering(200, "").handle(exchange);
                        });
        assertThat(bloated.error()).contains("line length");
        assertThat(post(PATIENT, exchange -> exchange.close()).error())
                .contains("failed to respond");
    }

    private static HttpHandler streaming(String piece, Duration pause, AtomicBoolean cutOff) {
        return exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try {
                while (!Thread.currentThread().isInterrupted()) {
                    exchange.getResponseBody().write(piece.getBytes(UTF_8));
                    exchange.getResponseBody().flush();
                    LockSupport.parkNanos(pause.toNanos());
                }
            } catch (IOException e) {
                cutOff.set(true);
            }
        };
    }

    private static Attempt post(WebhookSettings settings, HttpHandler behaviour) {
        try (var receiver = new Receiver(behaviour)) {
            return post(settings, receiver.url());
        }
    }

    private static Attempt post(WebhookSettings settings, String url) {
        try (var courier =
                new Courier(new GuardedResolver(settings), settings, Clock.systemUTC())) {
            return courier.post(
                    new Subscription(
                            1,
                            "erp",
                            url,
                            "whsec_" + "A".repeat(32),
                            Interests.NONE,
                            Instant.EPOCH),
                    WebhookRulesTest.failedTimes(0));
        }
    }

    private static WebhookSettings settings(Map<String, String> values) {
        return new Binder(new MapConfigurationPropertySource(values))
                .bindOrCreate("w", WebhookSettings.class);
    }
}
