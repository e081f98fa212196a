package dev.cartwheel.traffic.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.csp.sentinel.Constants;
import dev.cartwheel.traffic.Http;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the dashboard where this process's command port is. The dashboard remembers nothing. */
public final class Heartbeat implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Heartbeat.class);
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(
                    Thread.ofPlatform().name("dashboard-heartbeat").daemon().factory());
    private final URI registry;
    private boolean heard = true;

    /**
     * @param isGateway decides which pages the dashboard shows
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    public Heartbeat(String dashboard, String name, boolean isGateway, String address, int port) {
        this.registry =
                URI.create(
                        "http://%s/registry/machine?app=%s&hostname=%2$s&app_type=%s&v=%s&ip=%s&port=%s"
                                .formatted(
                                        dashboard,
                                        URLEncoder.encode(name, UTF_8),
                                        isGateway ? 1 : 0,
                                        Constants.SENTINEL_VERSION,
                                        URLEncoder.encode(address, UTF_8),
                                        port));
        if (registry.getPort() < 0) {
            throw new IllegalArgumentException(
                    "cartwheel.sentinel.dashboard takes host:port, not " + dashboard);
        }
        timer.scheduleWithFixedDelay(this::beat, 0, INTERVAL.toSeconds(), TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void beat() {
        try {
            Http.send(
                            Http.plain(),
                            HttpRequest.newBuilder(registry)
                                    .POST(HttpRequest.BodyPublishers.noBody()),
                            INTERVAL)
                    .join();
            heard = true;
        } catch (CompletionException e) {
            if (heard) {
                log.warn(
                        "The dashboard at {} does not answer: {}",
                        registry.getAuthority(),
                        e.getMessage());
            }
            heard = false;
        }
    }
}
