package dev.cartwheel.launcher.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cartwheel.servers.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/**
 * A caller of the API: an address and the headers it sends. Immutable and cheap to copy.
 *
 * <p>Paths are relative to {@code /api/v1}. A body is sent as JSON; a {@code String} or {@code
 * byte[]} is sent as it is. Any status gives a {@link Reply}; a broken connection throws {@link
 * UncheckedIOException}.
 */
public final class Api {
    static final ObjectMapper JSON =
            JsonMapper.builder()
                    .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                    .changeDefaultPropertyInclusion(_ -> JsonInclude.Value.ALL_NON_NULL)
                    .build();

    private static final HttpClient HTTP = client().build();

    /** Longer than the longest {@code Prefer: wait}. */
    private static final Duration TIMEOUT = Duration.ofSeconds(45);

    public static final Map<String, String> SHIP_TO = Map.of("name", "收件人", "address", "示例路 1 号");

    private final HttpClient http;
    private final URI origin;
    private final Map<String, String> headers;

    private Api(HttpClient http, URI origin, Map<String, String> headers) {
        this.http = http;
        this.origin = origin;
        this.headers = headers;
    }

    public static Api at(URI origin) {
        return new Api(HTTP, origin, Map.of());
    }

    /** The same caller with connections of its own, which trust what the context trusts. */
    public Api trusting(SSLContext tls) {
        return new Api(client().sslContext(tls).build(), origin, headers);
    }

    /** The same caller at another gateway, or at one instance of a service. */
    public Api movedTo(URI origin) {
        return new Api(http, origin, headers);
    }

    public Api as(String token) {
        return with("Authorization", "Bearer " + token);
    }

    public Api withKey(String idempotencyKey) {
        return with("Idempotency-Key", idempotencyKey);
    }

    /** Has replies held until the order has left PENDING. */
    public Api waiting(int seconds) {
        return with("Prefer", "wait=" + seconds);
    }

    public Api with(String header, String value) {
        var more = new HashMap<>(headers);
        more.put(header, value);
        return new Api(http, origin, more);
    }

    public Reply get(String path) {
        return send("GET", path, null);
    }

    public Reply put(String path, Object body) {
        return send("PUT", path, body);
    }

    public Reply post(String path, Object body) {
        return send("POST", path, body);
    }

    public Reply delete(String path) {
        return send("DELETE", path, null);
    }

    public Reply send(String method, String path, @Nullable Object body) {
        var request =
                HttpRequest.newBuilder(URI.create(origin + "/api/v1" + path)).timeout(TIMEOUT);
        try {
            if (body == null) {
                request.method(method, BodyPublishers.noBody());
            } else {
                request.method(method, BodyPublishers.ofByteArray(bytes(body)));
                request.header("Content-Type", "application/json");
            }
            headers.forEach(request::setHeader);
            var response = http.send(request.build(), BodyHandlers.ofString(UTF_8));
            return new Reply(
                    method + " " + path,
                    response.statusCode(),
                    response.headers(),
                    response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + path + " at " + origin + ": " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Interrupted", e);
        }
    }

    /** Creates or replaces a SKU, priced in fen. Needs an operator. */
    public void putSku(String sku, String name, long price) {
        put("/skus/" + sku, Map.of("name", name, "price", new Money(price, "CNY"))).successful();
    }

    /** Needs an operator. */
    public Stock adjustStock(String sku, long delta) {
        return keyed().post(
                        "/stock/" + sku + "/adjustments", Map.of("delta", delta, "reason", "count"))
                .as(Stock.class);
    }

    /** Needs an operator. */
    public Stock stock(String sku) {
        return get("/stock/" + sku).as(Stock.class);
    }

    /** Places an order to a fixed address, under the key of {@link #withKey} or else a new one. */
    public Reply placeOrder(Line... lines) {
        return keyed().post("/orders", Map.of("items", List.of(lines), "shipTo", SHIP_TO));
    }

    /** Schedules a sale of one unit a customer, priced in fen. Needs an operator. */
    public void putSale(
            String id, String sku, long price, int units, Instant start, Duration length) {
        put(
                        "/sales/" + id,
                        Map.of(
                                "sku",
                                sku,
                                "price",
                                new Money(price, "CNY"),
                                "quantity",
                                units,
                                "perCustomerLimit",
                                1,
                                "startsAt",
                                start.toString(),
                                "endsAt",
                                start.plus(length).toString()))
                .successful();
    }

    /** Needs a service or an operator. */
    public Reply pay(Order order, String reference) {
        return post(
                "/orders/" + order.id() + "/payments",
                Map.of("reference", reference, "amount", order.total()));
    }

    public Order order(String id) {
        return get("/orders/" + id).as(Order.class);
    }

    private static HttpClient.Builder client() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .connectTimeout(Duration.ofSeconds(10));
    }

    private Api keyed() {
        return headers.containsKey("Idempotency-Key")
                ? this
                : withKey(UUID.randomUUID().toString());
    }

    private static byte[] bytes(Object body) throws IOException {
        return switch (body) {
            case byte[] raw -> raw;
            case String text -> text.getBytes(UTF_8);
            default -> JSON.writeValueAsBytes(body);
        };
    }

    public record Money(long amount, String currency) {}

    public record Line(String sku, int quantity) {}

    public record Stock(String sku, long available, long earmarked, long reserved, long sold) {}

    public record Order(
            String id,
            String customer,
            String status,
            @Nullable String reason,
            List<Line> items,
            Money total) {}
}
