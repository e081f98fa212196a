package dev.cartwheel.system.traffic;

import static dev.cartwheel.launcher.stack.Service.GATEWAY;
import static dev.cartwheel.launcher.stack.Service.ORDER_SERVICE;
import static dev.cartwheel.system.SharedStack.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Stack;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SeveralInstancesTest extends TrafficTest {
    private static final int LIMIT = 10;

    @Test
    void aLimitHoldsAcrossGatewaysAndBecomesAShareWhileTheTokenServerIsFrozen() {
        Stack two = stack.with(plan -> plan.withInstances(GATEWAY, 2));
        two.up(_ -> {});
        Instance server = two.instance(GATEWAY, 1);
        Api first = operator.movedTo(server.url());
        Api second = operator.movedTo(two.instance(GATEWAY, 2).url());
        String flow = rules("gateway", "flow");
        assertThat(instances(flow, 2).findValuesAsString("tokenServer"))
                .containsExactly("true", "false");

        set(
                flow,
                "[{'resource':'refunds','count':%d,'clusterMode':true,'clusterConfig':{'flowId':1,'thresholdType':1}}]"
                        .formatted(LIMIT));
        assertRateIsAtMost(LIMIT, first, second);
        awaitShare(second, flow, share -> share > LIMIT - 1);

        server.pause();
        try {
            awaitShare(second, flow, share -> share == LIMIT / 2.0);
            assertRateIsAtMost(LIMIT / 2, second);
            server.kill();
            awaitShare(second, flow, share -> share == LIMIT);
        } finally {
            server.kill();
            stack.up(_ -> {});
        }
    }

    @Test
    void withNoProxyConfiguredNoHeaderChangesAClientsAddress() {
        set(
                rules("gateway", "gw-flow"),
                "[{'resource':'refunds','count':1,'intervalSec':600,'paramItem':{'parseStrategy':0}}]");

        assertThat(operator.with("X-Forwarded-For", "192.0.2.1").get("/refunds").status())
                .isEqualTo(200);
        assertBlocked(
                operator.with("X-Forwarded-For", "192.0.2.2")
                        .with("Forwarded", "for=192.0.2.2")
                        .get("/refunds"));
    }

    @Test
    @Tag("slow")
    void aRollingRestartUnderLoadFailsNoOrderAndRepeatsNone() {
        String sku = stockedSku();
        String customer = unique("steady");
        var restarts =
                CompletableFuture.runAsync(
                        () -> {
                            for (Instance instance : stack.instances(ORDER_SERVICE)) {
                                instance.stop();
                                instance.start();
                                awaitRouted(instance);
                            }
                        },
                        Thread::startVirtualThread);
        List<Reply> replies = new ArrayList<>();

        await().atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> {
                    replies.add(
                            stack.customer(customer + replies.size())
                                    .placeOrder(new Api.Line(sku, 1)));
                    return restarts.isDone();
                });
        restarts.join();

        assertThat(replies).filteredOn(reply -> reply.status() != 201).isEmpty();
        assertThat(stack.instance(ORDER_SERVICE, 1).log())
                .content()
                .contains("Graceful shutdown complete")
                .doesNotContain("NullPointerException");
        await().atMost(PATIENCE)
                .untilAsserted(
                        () -> assertThat(operator.stock(sku).reserved()).isEqualTo(replies.size()));
    }

    /** A restarted instance counts requests from zero, and only the gateway sends it any. */
    private void awaitRouted(Instance instance) {
        URI counters =
                URI.create("http://127.0.0.1:" + Dashboard.commandPort(instance) + "/clusterNode");
        await().atMost(PATIENCE)
                .until(() -> {
                    try (var reply = counters.toURL().openStream()) {
                        return new String(reply.readAllBytes(), UTF_8).contains("place-order");
                    }
                });
    }

    /** The allowance holds a second's worth, and one request at the least on each instance. */
    private static void assertRateIsAtMost(int perSecond, Api... gateways) {
        long began = System.nanoTime();
        int passed = 0;
        int blocked = 0;
        while (passed < 4 * perSecond) {
            for (Api gateway : gateways) {
                Reply reply = gateway.get("/refunds?limit=1");
                if (reply.isSuccess()) {
                    passed++;
                } else {
                    assertBlocked(reply);
                    blocked++;
                }
            }
            assertThat(Duration.ofNanos(System.nanoTime() - began)).isLessThan(PATIENCE);
        }
        double seconds = (System.nanoTime() - began) / 1e9;
        assertThat((double) passed)
                .isLessThanOrEqualTo(perSecond * (seconds + 1) + gateways.length);
        assertThat(blocked).isPositive();
    }

    /** Keeps up a demand above the limit, on this gateway alone. */
    private static void awaitShare(Api gateway, String flow, Predicate<Double> wanted) {
        await().atMost(PATIENCE)
                .until(
                        () -> {
                            IntStream.range(0, 2 * LIMIT)
                                    .forEach(_ -> gateway.get("/refunds?limit=1"));
                            return gateway.get(flow + "/instances")
                                    .json()
                                    .findValues("shares")
                                    .getLast()
                                    .get("1")
                                    .asDouble();
                        },
                        wanted);
    }
}
