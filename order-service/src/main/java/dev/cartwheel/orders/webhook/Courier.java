package dev.cartwheel.orders.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Posts one delivery, signed, and spends a bounded time and memory on whatever comes back. */
@Component
final class Courier implements AutoCloseable {
    private static final ContentType CLOUD_EVENT =
            ContentType.create("application/cloudevents+json", UTF_8);

    /** A reply up to this size is read to its end, so that its connection can be used again. */
    private static final int MAX_REPLY_BYTES = 8 << 10;

    private final ScheduledThreadPoolExecutor deadlines =
            new ScheduledThreadPoolExecutor(
                    1, Thread.ofPlatform().daemon().name("webhook-deadlines").factory());
    private final CloseableHttpClient client;
    private final Duration timeout;
    private final Clock clock;

    Courier(GuardedResolver resolver, WebhookSettings settings, Clock clock) {
        this.timeout = settings.timeout();
        this.clock = clock;
        deadlines.setRemoveOnCancelPolicy(true);
        var connections =
                PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(resolver)
                        // Lanes bound the connections. A limit here would make one wait for
                        // another.
                        .setMaxConnTotal(Integer.MAX_VALUE)
                        .setMaxConnPerRoute(Integer.MAX_VALUE)
                        .setConnectionFactory(
                                ManagedHttpClientConnectionFactory.builder()
                                        .http1Config(
                                                Http1Config.custom()
                                                        .setMaxLineLength(MAX_REPLY_BYTES)
                                                        .setMaxHeaderCount(100)
                                                        .build())
                                        .build())
                        .setDefaultConnectionConfig(
                                ConnectionConfig.custom()
                                        // A third, so that a host's other addresses get their turn.
                                        .setConnectTimeout(Timeout.of(timeout.dividedBy(3)))
                                        .setValidateAfterInactivity(TimeValue.ofMilliseconds(500))
                                        .setTimeToLive(TimeValue.ofMinutes(5))
                                        .build())
                        .build();
        this.client =
                HttpClients.custom()
                        .setConnectionManager(connections)
                        .setUserAgent("Cartwheel-Webhooks")
                        .evictIdleConnections(TimeValue.ofSeconds(30))
                        .disableRedirectHandling()
                        .disableAutomaticRetries()
                        .disableContentCompression()
                        .disableCookieManagement()
                        .disableAuthCaching()
                        .build();
    }

    Attempt post(Subscription subscriber, Delivery delivery) {
        Instant at = clock.instant();
        long started = System.nanoTime();
        var request = new HttpPost(subscriber.url());
        // Socket time-outs start again with each byte, so only a deadline stops a reply that drips.
        Future<?> deadline =
                deadlines.schedule(request::cancel, timeout.toNanos(), TimeUnit.NANOSECONDS);
        Integer status = null;
        String body = null;
        String error = null;
        try {
            sign(request, subscriber.secret(), delivery, at.getEpochSecond());
            try (ClassicHttpResponse response = client.executeOpen(null, request, null)) {
                status = response.getCode();
                body = startOf(response.getEntity(), request);
            }
        } catch (IOException
                | EmptyWebhookSecretException
                | WebhookSigningException
                | RuntimeException e) {
            // Once there is a status it decides, whatever becomes of the body.
            if (status == null) {
                error =
                        request.isCancelled()
                                ? "No reply within " + timeout.toMillis() + " ms"
                                : Excerpts.of(
                                        requireNonNullElse(e.getMessage(), e.toString()),
                                        Attempt.MAX_TEXT);
            }
        } finally {
            deadline.cancel(false);
        }
        return new Attempt(
                delivery.id(),
                at,
                Duration.ofNanos(System.nanoTime() - started).toMillis(),
                status,
                body,
                error);
    }

    @Override
    public void close() {
        deadlines.shutdownNow();
        client.close(CloseMode.IMMEDIATE);
    }

    private static void sign(HttpPost request, String secret, Delivery delivery, long timestamp)
            throws EmptyWebhookSecretException, WebhookSigningException {
        request.setHeader("webhook-id", delivery.messageId());
        request.setHeader("webhook-timestamp", timestamp);
        request.setHeader(
                "webhook-signature",
                new Webhook(secret).sign(delivery.messageId(), timestamp, delivery.payload()));
        request.setEntity(new StringEntity(delivery.payload(), CLOUD_EVENT));
    }

    private static @Nullable String startOf(@Nullable HttpEntity body, HttpPost request)
            throws IOException {
        byte[] start = body == null ? new byte[0] : body.getContent().readNBytes(MAX_REPLY_BYTES);
        if (start.length == MAX_REPLY_BYTES) {
            // Closing the response would read the rest; this drops the connection.
            request.cancel();
        }
        return start.length == 0 ? null : Excerpts.of(new String(start, UTF_8), Attempt.MAX_TEXT);
    }
}
