package dev.cartwheel.gateway;

import static dev.cartwheel.gateway.RunningGateway.assertProblem;
import static dev.cartwheel.gateway.RunningGateway.servedBy;
import static java.net.http.HttpRequest.BodyPublishers.fromPublisher;
import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.cartwheel.auth.Role;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** With static addresses: two instances of order-service, one of inventory, none for terminals. */
class GatewayTest {

    private static final int MAX_BODY = 1024 * 1024;
    private static final int BURST = 40;

    private static final StubService first = new StubService("orders-1");
    private static final StubService second = new StubService("orders-2");
    private static final StubService inventory = new StubService("inventory");
    private static final ListAppender<ILoggingEvent> log = new ListAppender<>();
    private static RunningGateway gateway;

    @BeforeAll
    static void start() {
        gateway =
                new RunningGateway(
                        "cartwheel.services.order-service="
                                + first.address()
                                + ","
                                + second.address(),
                        "cartwheel.services.inventory-service=" + inventory.address(),
                        "cartwheel.forwarding.response-timeout=4s",
                        "cartwheel.forwarding.max-body=" + MAX_BODY,
                        "cartwheel.forwarding.connections=8",
                        "cartwheel.forwarding.waiting=1",
                        "cartwheel.limits.per-customer=2",
                        "cartwheel.limits.routes.inventory-service-admin=2");
        log.start();
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).addAppender(log);
    }

    @AfterAll
    static void noBufferLeakedAndNothingFailed() {
        // Netty reports a leak when it next allocates after a collection.
        System.gc();
        gateway.send(gateway.asOperator("/api/v1/stock"));
        List<ILoggingEvent> events = List.copyOf(log.list);
        gateway.close();
        Stream.of(first, second, inventory).forEach(StubService::close);
        assertThat(events).filteredOn(event -> event.getLevel().equals(Level.ERROR)).isEmpty();
    }

    @BeforeEach
    void forget() {
        Stream.of(first, second, inventory).forEach(service -> service.received.clear());
    }

    @ParameterizedTest
    @CsvSource({
        "/api/v1/orders, orders",
        "/api/v1/orders/1/cancellation, orders",
        "/api/v1/skus/a.b, orders",
        "/api/v1/admin/order-service/dead-letters, orders",
        "/api/v1/stock/KETTLE/ledger, inventory",
        "/api/v1/terminals/1, jt808-gateway",
        "/api/v1/terminal-refusals, jt808-gateway",
        "/api/v1/admin/jt808-gateway/dead-letters, jt808-gateway"
    })
    void eachPathLeadsToItsServiceAndNeedsATokenToChangeAnything(String path, String service) {
        assertThat(servedBy(gateway.send(gateway.asOperator(path)))).contains(service);

        var refused = gateway.send(gateway.anonymous(path).PUT(ofString("{}")));

        assertProblem(refused, 401, "unauthenticated");
        assertThat(refused.headers().firstValue("WWW-Authenticate")).hasValue("Bearer");
    }

    @Test
    void onlyTheCatalogueCanBeReadWithoutAValidToken() {
        assertThat(gateway.send(gateway.anonymous("/api/v1/skus")).statusCode()).isEqualTo(200);
        assertThat(
                        gateway.send(
                                        gateway.anonymous("/api/v1/skus/A")
                                                .header("Authorization", "Bearer x"))
                                .statusCode())
                .isEqualTo(200);
        assertProblem(
                gateway.send(
                        gateway.anonymous("/api/v1/stock").header("Authorization", "Bearer x")),
                401,
                "invalid-token");
        assertThat(inventory.received).isEmpty();
    }

    @Test
    void targetAndHeadersArriveUnchangedButClaimsAboutTheClientDoNot() {
        String target = "/api/v1/stock/%E8%8C%B6?from=2027-01-01T00:00:00%2B08:00&q=a+b";
        String trace = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

        gateway.send(
                gateway.asOperator(target)
                        .headers(
                                "traceparent",
                                trace,
                                "Prefer",
                                "wait=30",
                                "Prefer",
                                "x",
                                "X-Forwarded-For",
                                "10.0.0.1",
                                "Forwarded",
                                "for=x"));

        var received = inventory.received.getFirst();
        assertThat(received.target()).isEqualTo(target);
        assertThat(received.headers().get("traceparent")).containsExactly(trace);
        assertThat(received.headers().get("Prefer")).containsExactly("wait=30", "x");
        assertThat(received.headers())
                .containsKey("Authorization")
                .doesNotContainKeys("X-Forwarded-For", "Forwarded");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 9_000, 100_000})
    void bodiesCrossBothWaysWithAndWithoutALength(int repeats) {
        String body = "茶🛒".repeat(repeats);

        assertThat(gateway.send(gateway.asOperator("/api/v1/stock").POST(ofString(body))).body())
                .isEqualTo(body);
        assertThat(
                        gateway.send(
                                        gateway.asOperator("/api/v1/stock?chunked")
                                                .POST(fromPublisher(ofString(body))))
                                .body())
                .isEqualTo(body);
    }

    @Test
    void repliesWithoutABodyPass() {
        assertThat(gateway.send(gateway.asOperator("/api/v1/stock?empty").DELETE()).statusCode())
                .isEqualTo(204);
        assertThat(gateway.send(gateway.anonymous("/api/v1/skus").HEAD()).statusCode())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({
        "POST /api/v1/skus/import, 20971520",
        "POST /api/v1/terminals/import, 20971520",
        "PUT /api/v1/skus/import, 1048576",
        "POST /api/v1/terminals/1/commands, 1048576"
    })
    void onlyTheImportsTakeALargeBody(String request, long limit) throws Exception {
        assertThat(gateway.raw(request, "Content-Length: " + (limit + 1) + "\r\n"))
                .startsWith("HTTP/1.1 413")
                .contains("at most " + limit + " bytes");
    }

    @Test
    void anOversizedBodyIsRefusedWhetherOrNotItIsAnnounced() throws Exception {
        var body = ofString("x".repeat(MAX_BODY + 1));

        assertProblem(
                gateway.send(gateway.asOperator("/api/v1/stock").POST(body)),
                413,
                "body-too-large");
        assertProblem(
                gateway.send(gateway.asOperator("/api/v1/stock").POST(fromPublisher(body))),
                413,
                "body-too-large");
        assertThat(
                        gateway.raw(
                                "POST /api/v1/stock",
                                "Expect: 100-continue\r\nContent-Length: 9999999999\r\n"))
                .startsWith("HTTP/1.1 413");
        assertThat(inventory.received).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "/ 404",
                "/actuator/health 404",
                "/internal/stock 404",
                "/api/v1/admin/gateway/x 404",
                "/webjars/swagger-ui/index.html 404",
                "/docs/../application.yaml 404",
                "/api/v1/stock/../../../internal/x 400",
                "/api/v1/stock/%2e%2E/x 400",
                "/api/v1/skus/.. 400",
                "/api/v1/stock/..;/x 400",
                "/api/v1/stock;a/x 400",
                "/api/v1/skus/..%2forders 400",
                "/api/v1/stock/..%5cx 400",
                "/api/v1/stock/..\\x 400",
                "/api/v1/stock//x 400",
                "/api/v1/stock/%00 400",
                "/api/v1/stock/%zz 400",
                "/api/v1/stock/é 400",
                "/api/v1/stock?a=é 400"
            })
    void nothingElseIsExposed(String target, int status) throws Exception {
        assertThat(gateway.raw("GET " + target, ""))
                .startsWith("HTTP/1.1 " + status)
                .contains("application/problem+json", "\"status\":" + status);
        assertThat(Stream.of(first, second, inventory))
                .allMatch(service -> service.received.isEmpty());
    }

    @Test
    void whatIsNotHttpIsAProblemToo() throws Exception {
        assertThat(gateway.raw("GET /" + "a".repeat(5000), "")).contains("\"status\":414");
        assertThat(gateway.raw("GET /", "A: " + "a".repeat(9000) + "\r\n"))
                .contains("\"status\":431");
        assertThat(gateway.raw("POST /api/v1/stock", "Content-Length: x\r\n"))
                .contains("\"status\":400");
        assertProblem(gateway.send(gateway.asOperator("/api/v1/stock?html")), 400, "bad-request");
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/json", "text/html", ""})
    void aCustomerOverTheLimitGetsAProblemAndReachesNoService(String accept) {
        var replies =
                burst(_ ->
                        gateway.as("eager " + accept.length(), Role.CUSTOMER, "/api/v1/stock")
                                .header("Accept", accept));

        assertThat(refused(replies))
                .isNotEmpty()
                .allSatisfy(reply -> assertProblem(reply, 429, "rate-limited"));
        assertThat(inventory.received).hasSize(BURST - refused(replies).size());
    }

    @Test
    void noHeaderTokenOrRouteGivesACustomerAFreshAllowanceOrSpendsAnothers() {
        var paths = List.of("/api/v1/orders", "/%61pi/v1/stock", "/api/v1/skus");

        assertThat(
                        refused(
                                burst(i ->
                                        gateway.as("mallory", Role.CUSTOMER, paths.get(i % 3))
                                                .headers(
                                                        "On-Behalf-Of",
                                                        i % 2 == 0 ? "victim" : "c" + i,
                                                        "customer",
                                                        "c" + i))))
                .hasSizeGreaterThan(BURST / 2);
        assertThat(gateway.send(gateway.as("victim", Role.CUSTOMER, "/api/v1/orders")).statusCode())
                .isEqualTo(200);
    }

    @Test
    void aServiceHasALimitOnlyAsTheCustomerItActsFor() {
        assertThat(
                        refused(
                                burst(_ ->
                                        gateway.as("shop", Role.SERVICE, "/api/v1/orders")
                                                .header("customer", "x"))))
                .isEmpty();
        assertThat(
                        refused(
                                burst(i ->
                                        gateway.as("shop", Role.SERVICE, "/api/v1/orders")
                                                .header("On-Behalf-Of", "d" + i))))
                .isEmpty();
        assertThat(
                        refused(
                                burst(i ->
                                        gateway.as("shop" + i, Role.SERVICE, "/api/v1/orders")
                                                .header("On-Behalf-Of", "bob"))))
                .isNotEmpty();
    }

    @Test
    void aRoutesLimitBindsEveryCaller() {
        assertThat(
                        refused(
                                burst(i ->
                                        gateway.as(
                                                "o" + i,
                                                Role.OPERATOR,
                                                "/api/v1/admin/inventory-service/x"))))
                .isNotEmpty();
    }

    @Test
    void aDeadInstanceCostsNothingWhileAnotherLives() {
        IntFunction<HttpRequest.Builder> order =
                i ->
                        gateway.asOperator("/api/v1/orders")
                                .POST(i % 2 == 0 ? ofString("x") : fromPublisher(ofString("x")));
        assertThat(burst(order))
                .extracting(RunningGateway::servedBy)
                .contains("orders-1", "orders-2");

        first.close();
        assertThat(burst(order)).extracting(r -> servedBy(r) + r.body()).containsOnly("orders-2x");
        second.close();
        assertProblem(gateway.send(order.apply(0)), 503, "service-unavailable");

        first.start();
        assertThat(servedBy(gateway.send(order.apply(0)))).isEqualTo("orders-1");
        second.start();
        await().until(() -> servedBy(gateway.send(order.apply(0))).equals("orders-2"));
    }

    @Test
    void aReadOrARepeatableWriteThatIsBrokenOffGoesToTheOtherInstance() {
        for (var request :
                List.of(
                        gateway.asOperator("/api/v1/webhooks?drop-at-orders-1"),
                        gateway.asOperator("/api/v1/orders?drop-at-orders-1")
                                .POST(ofString("x")))) {
            forget();
            await().pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .until(() -> {
                        assertThat(servedBy(gateway.send(request))).isEqualTo("orders-2");
                        return !first.received.isEmpty();
                    });
        }
    }

    @Test
    void aRequestThatBreaksEveryInstanceIsRepeatedOnceAndMayHaveTakenEffect() {
        assertProblem(
                gateway.send(gateway.asOperator("/api/v1/orders?drop").POST(ofString("x"))),
                503,
                "service-interrupted");

        assertThat(first.received).hasSize(1);
        assertThat(second.received).hasSize(1);
    }

    @Test
    void anyOtherWriteThatReachedAnInstanceIsNeverSentAgain() {
        assertProblem(
                gateway.send(gateway.asOperator("/api/v1/webhooks?drop").POST(ofString("x"))),
                503,
                "service-interrupted");
        assertThat(first.received.size() + second.received.size()).isEqualTo(1);
    }

    @Test
    void aConnectionIsStillReadAfterARequestThatHadToWaitWasRefusedAtOnce() throws Exception {
        String forwarded = "GET /api/v1/skus?slow HTTP/1.1\r\nHost: shop\r\n\r\n";
        String refused = "GET /api/v1/stock HTTP/1.1\r\nHost: shop\r\n\r\n";
        try (var socket = gateway.connect();
                var replies = new Scanner(socket.getInputStream(), UTF_8)) {
            socket.getOutputStream().write((forwarded + refused).getBytes(UTF_8));
            assertThat(replies.findWithinHorizon("HTTP/1.1 401", 0)).isNotNull();

            socket.getOutputStream().write(forwarded.getBytes(UTF_8));
            assertThat(replies.findWithinHorizon("HTTP/1.1 200", 0)).isNotNull();
        }
    }

    @Test
    void aServiceWithNoInstanceIsUnavailable() {
        assertProblem(
                gateway.send(gateway.asOperator("/api/v1/terminals")), 503, "service-unavailable");
    }

    @Test
    void aSilentServiceHoldsBoundedConnectionsForABoundedTime() {
        var held =
                Stream.generate(() -> gateway.sendAsync(gateway.asOperator("/api/v1/stock?hold")))
                        .limit(BURST)
                        .toList();

        var replies = held.stream().map(CompletableFuture::join).toList();
        inventory.release.complete(null);

        assertThat(replies).anySatisfy(reply -> assertProblem(reply, 504, "service-timeout"));
        assertThat(replies).anySatisfy(reply -> assertProblem(reply, 503, "overloaded"));
        assertThat(inventory.received).hasSizeLessThan(BURST);
        assertThat(gateway.send(gateway.asOperator("/api/v1/stock")).statusCode()).isEqualTo(200);
    }

    @Test
    void oneDocumentAndOnePageDescribeTheWholeApi() {
        assertThat(gateway.send(gateway.anonymous("/v3/api-docs")).body())
                .contains("/api/v1/orders-", "/api/v1/inventory", "left out: jt808-gateway")
                .doesNotContain("/internal");
        assertThat(gateway.send(gateway.anonymous("/docs")).body())
                .contains("/docs/swagger-ui-bundle.js");
        assertThat(gateway.send(gateway.anonymous("/docs/swagger-ui-bundle.js")).body())
                .contains("SwaggerUIBundle");
    }

    private static List<HttpResponse<String>> burst(IntFunction<HttpRequest.Builder> request) {
        return IntStream.range(0, BURST).mapToObj(request).map(gateway::send).toList();
    }

    private static List<HttpResponse<String>> refused(List<HttpResponse<String>> replies) {
        return replies.stream().filter(reply -> reply.statusCode() != 200).toList();
    }
}
