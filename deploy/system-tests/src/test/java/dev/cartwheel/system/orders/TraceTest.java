package dev.cartwheel.system.orders;

import static dev.cartwheel.system.SharedStack.COLLECTOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.system.MockCollector.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TraceTest extends ShopTest {
    private static final String CALLERS_SPAN = "b7ad6b7169203331";
    private static final List<String> ROUND_TRIP =
            List.of(
                    "gateway: POST orders",
                    "order-service: POST /api/v1/orders",
                    "order-service: send order-events",
                    "inventory-service: process order-events",
                    "inventory-service: send inventory-events",
                    "order-service: process inventory-events");

    @BeforeEach
    void listen() {
        COLLECTOR.listen(true);
    }

    @AfterEach
    void stopListening() {
        COLLECTOR.listen(false);
    }

    @Test
    void theGatewayStartsATraceThatRunsToInventoryAndBack() {
        placeUntilTraced(backEnd, "");
    }

    @Test
    void aCallersTraceIsContinuedIfItIsSampledAndHoldsNothingOfTheCustomer() {
        String unsampled = newTraceId();
        String sampled = newTraceId();

        place(backEnd.with("traceparent", "00-" + unsampled + "-" + CALLERS_SPAN + "-00"));
        placeUntilTraced(
                backEnd.with("traceparent", "00-" + sampled + "-" + CALLERS_SPAN + "-01"),
                CALLERS_SPAN);

        assertThat(COLLECTOR.spans())
                .extracting(Span::traceId)
                .contains(sampled)
                .doesNotContain(unsampled);
        assertThat(COLLECTOR.spans().toString())
                .doesNotContain("back-end", Api.SHIP_TO.get("address"), "Bearer");
    }

    /** An order beyond the second's allowance is not traced. A back end has no cap on orders. */
    private void placeUntilTraced(Api caller, String parentId) {
        await().pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> {
                    place(caller);
                    assertThat(chainsFrom(parentId)).contains(ROUND_TRIP);
                });
    }

    private void place(Api caller) {
        caller.waiting(30).placeOrder(new Line(sku, 1)).successful();
    }

    private static String newTraceId() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    /** Every path from a child of the given span down through its descendants. */
    private static List<List<String>> chainsFrom(String parentId) {
        List<Span> spans = COLLECTOR.spans();
        List<List<String>> chains = new ArrayList<>();
        spans.stream()
                .filter(span -> span.parentId().equals(parentId))
                .forEach(span -> follow(span, List.of(), spans, chains));
        return chains;
    }

    private static void follow(
            Span span, List<String> above, List<Span> spans, List<List<String>> chains) {
        List<String> chain = new ArrayList<>(above);
        chain.add(span.service() + ": " + span.name());
        chains.add(chain);
        for (Span child : spans) {
            if (child.parentId().equals(span.id()) && child.traceId().equals(span.traceId())) {
                follow(child, chain, spans, chains);
            }
        }
    }
}
