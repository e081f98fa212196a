package dev.cartwheel.gateway.sales;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cartwheel.gateway.forwarding.Upstreams;
import dev.cartwheel.web.SalePage;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.util.DigestUtils;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import tools.jackson.databind.ObjectMapper;

/**
 * Each sale's page, fetched once for everyone who asks. With order-service's own quarter of a
 * second it is under a second old; a page in demand is refreshed in the background, so nobody waits
 * for it.
 */
@Component
final class SaleMemory implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration REFRESH = Duration.ofMillis(250);
    private static final Duration EXPIRY = Duration.ofMillis(600);

    /**
     * @param json null if there is no such sale
     */
    record Page(@Nullable ByteBuffer json, String etag, boolean soldOut) {}

    private final Upstreams upstreams;
    private final String service;
    private final Map<String, Long> turnedAway = new ConcurrentHashMap<>();
    private final AsyncLoadingCache<String, @Nullable Page> pages;
    private final Disposable reporter;

    SaleMemory(
            Upstreams upstreams, @Value("${cartwheel.sale-service:order-service}") String service) {
        this.upstreams = upstreams;
        this.service = service;
        this.pages =
                Caffeine.newBuilder()
                        .maximumSize(10_000)
                        .refreshAfterWrite(REFRESH)
                        .expireAfterWrite(EXPIRY)
                        .executor(Runnable::run)
                        .buildAsync((id, _) -> fetch(id));
        // The last buyers turned away would otherwise be reported only when the next one came.
        this.reporter =
                Flux.interval(Duration.ofSeconds(1))
                        .subscribe(_ -> {
                            var _ = pages.getAll(turnedAway.keySet());
                        });
    }

    /** Completes with null if the service cannot say. */
    CompletableFuture<@Nullable Page> page(String id) {
        return pages.get(id);
    }

    void countTurnedAway(String id) {
        turnedAway.merge(id, 1L, Long::sum);
    }

    @Override
    public void close() {
        reporter.dispose();
    }

    private CompletableFuture<@Nullable Page> fetch(String id) {
        long count = requireNonNullElse(turnedAway.remove(id), 0L);
        return upstreams
                .fetch(
                        service,
                        SalePage.INTERNAL_PATH + id + "?" + SalePage.TURNED_AWAY + "=" + count)
                .timeout(Duration.ofSeconds(2))
                .map(SaleMemory::parse)
                .onErrorComplete()
                .toFuture();
    }

    private static Page parse(byte[] reply) {

        SalePage page = JSON.readValue(reply, SalePage.class);
        byte[] json = page.json() == null ? null : page.json().getBytes(UTF_8);
        return json == null
                ? new Page(null, "", false)
                : new Page(
                        ByteBuffer.wrap(json),
                        '"' + DigestUtils.md5DigestAsHex(json) + '"',
                        page.soldOut());
    }
}
