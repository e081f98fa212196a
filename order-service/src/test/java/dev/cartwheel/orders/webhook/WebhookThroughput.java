package dev.cartwheel.orders.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.events.TopicNames;
import dev.cartwheel.messaging.Sender;
import dev.cartwheel.servers.TestServers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Measures deliveries a second, from sending the events to Kafka until their outcomes are stored.
 * Its name keeps it out of the test run; give it to {@code ./cartwheel test -pl order-service -am}
 * as {@code -Dtest}.
 */
class WebhookThroughput {
    private static final int EVENTS = 20_000;
    private static final int WARM_UP_ROUNDS = 8;
    private static final int ROUNDS = 5;
    private static final String DATA =
            """
            {"orderId":"132908106756656003","version":1,"customer":"ann","items":[{"sku":"KETTLE","quantity":1}]}""";

    @Test
    void toAFastEndpointAloneAndBesideOneThatHangs() {
        try (var service =
                        new Instance(
                                TestServers.mysql().createSchema("webhook_rate").unencrypted(),
                                Instance.ALLOW_RECEIVERS);
                var fast = new Receiver(Receiver.answering(204, ""));
                var hanging = new Receiver(Receiver.HANG)) {
            service.subscribe("fast", fast, "order.created");
            System.out.println("Warm-up: " + rates(service, fast, WARM_UP_ROUNDS));
            System.out.println("Deliveries a second, alone: " + rates(service, fast, ROUNDS));
            service.subscribe("hanging", hanging, "order.created");
            System.out.println(
                    "Deliveries a second, beside one that hangs: " + rates(service, fast, ROUNDS));
            assertThat(hanging.requests).isNotEmpty();
        }
    }

    private static List<Long> rates(Instance service, Receiver fast, int rounds) {
        return Stream.generate(() -> rate(service, fast)).limit(rounds).toList();
    }

    private static long rate(Instance service, Receiver fast) {
        fast.requests.clear();
        var records =
                IntStream.range(0, EVENTS)
                        .mapToObj(
                                i ->
                                        WebhooksTest.event(
                                                TopicNames.ORDER_EVENTS,
                                                "order.created",
                                                "k" + i,
                                                DATA))
                        .toList();
        long started = System.nanoTime();
        assertThat(service.bean(Sender.class).send(records)).allMatch(Optional::isEmpty);
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(20))
                .until(
                        () ->
                                fast.requests.size() >= EVENTS
                                        && service.call(
                                                        "GET",
                                                        "/fast/deliveries?status=PENDING&limit=1")
                                                .body()
                                                .path("items")
                                                .isEmpty());
        long rate = EVENTS * 1_000_000_000L / (System.nanoTime() - started);
        assertThat(fast.requests).hasSize(EVENTS);
        return rate;
    }
}
