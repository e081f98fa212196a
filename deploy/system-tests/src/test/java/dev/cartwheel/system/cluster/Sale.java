package dev.cartwheel.system.cluster;

import static dev.cartwheel.system.SharedStack.unique;
import static dev.cartwheel.system.cluster.ClusterStack.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import redis.clients.jedis.exceptions.JedisException;

/** An open flash sale, and its buyers. */
final class Sale {
    private static final int UNITS = 150;

    private final String id = unique("sale");
    private final String path = "/sales/" + id;
    private final Set<String> won = ConcurrentHashMap.newKeySet();
    private final ClusterStack cluster;
    private final Balancer balancer;

    Sale(ClusterStack cluster, Balancer balancer) {
        this.cluster = cluster;
        this.balancer = balancer;
        Api operator = cluster.operatorAt(1);
        operator.putSku(id, "Phone", 899900);
        operator.adjustStock(id, 2 * UNITS);
        operator.putSale(id, id, 9900, UNITS, Instant.now(), Duration.ofHours(1));
    }

    /** Eight at a time. Gives how many won. */
    long rush(int buyers) {
        return Stream.generate(() -> unique("buyer"))
                .limit(buyers)
                .gather(Gatherers.mapConcurrent(8, this::buy))
                .filter(wins -> wins)
                .count();
    }

    /** Until a purchase passes through Redis, and Redis's count is again that of MySQL. */
    void awaitRedisInUse() {
        soon().ignoreExceptionsInstanceOf(JedisException.class)
                .until(() -> counter("state", "version") != null);
        soon().until(() -> {
            String buyer = unique("buyer");
            return buy(buyer) && "1".equals(counter("buyers", buyer));
        });
        soon().untilAsserted(
                        () -> assertThat(counter("state", "taken")).isEqualTo("" + won.size()));
    }

    void sellOutAndCheck() {
        soon().until(() -> {
            rush(UNITS - won.size() + 10);
            return won.size() >= UNITS;
        });
        assertThat(won).hasSize(UNITS);
        soon().untilAsserted(() -> {
            assertThat(counter("state", "left")).isEqualTo("0");
            assertThat(cluster.operatorAt(1).stock(id))
                    .isEqualTo(new Api.Stock(id, UNITS, 0, UNITS, 0));
        });
    }

    private boolean buy(String buyer) {
        Reply reply = balancer.as(buyer, api -> api.post(path + "/tickets", "{}"));
        if (reply.isSuccess()) {
            var purchase =
                    Map.of(
                            "shipTo",
                            Api.SHIP_TO,
                            "quantity",
                            1,
                            "ticket",
                            reply.json().get("ticket"));
            reply = balancer.as(buyer, api -> api.post(path + "/orders", purchase));
        }
        return reply.status() != 409 && won.add(reply.as(Api.Order.class).id());
    }

    private String counter(String part, String field) {
        return cluster.redis.field("cartwheel:sale:{" + id + "}:" + part, field);
    }
}
