package dev.cartwheel.system.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.system.SharedStack;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;

/** The catalogue as two instances of order-service read it. */
class CatalogTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** The first order after this long must have the new price, so polling would prove less. */
    private static final Duration PROMISED = Duration.ofSeconds(1);

    private final Stack stack = SharedStack.get();
    private final Api one =
            stack.operator().movedTo(stack.instance(Service.ORDER_SERVICE, 1).url());
    private final Api other = one.movedTo(stack.instance(Service.ORDER_SERVICE, 2).url());
    private final String sku = SharedStack.unique("SKU");
    private final RedissonClient redis = connect();

    @AfterEach
    void disconnect() {
        redis.shutdown();
    }

    @Test
    void noSkuIsRefusedWhileRedisIsEmptiedAndTheFilterIsRebuilt() {
        one.putSku(sku, "Known", 1);
        // This many at once make every instance drop its filter.
        String file =
                IntStream.range(0, 10_001)
                        .mapToObj(i -> sku + "-bulk" + i + ",Mug,1,CNY\n")
                        .collect(Collectors.joining("", "sku,name,price,currency\n", ""));
        one.with("Content-Type", "text/csv").post("/skus/import", file).successful();

        List<Long> lineIds = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            String fresh = sku + "-" + i;
            redis.getKeys().flushall();
            assertThat(other.get("/skus/" + fresh).status()).isEqualTo(404);
            one.putSku(fresh, "New", 1);

            other.placeOrder(
                            new Line(fresh, 1),
                            new Line(sku, 1),
                            new Line(sku + "-bulk" + i * 500, 1))
                    .successful()
                    .json()
                    .path("items")
                    .forEach(line -> lineIds.add(Long.parseLong(line.path("id").asString())));
        }

        assertThat(lineIds).hasSize(60).doesNotHaveDuplicates().allMatch(id -> id > 0);
        assertThat(lineIds)
                .as("line ids are shuffled")
                .isNotEqualTo(lineIds.stream().sorted().toList());
    }

    @Test
    void aFloodOfUnknownSkusIsNotLookedUpInMySql() {
        await().atMost(PATIENCE)
                .untilAsserted(() -> {
                    String unknown = SharedStack.unique("NONE");
                    List<String> queries =
                            queriesDuring(() ->
                                    flood(
                                            400,
                                            i -> {
                                                Reply refusal =
                                                        i % 4 == 0
                                                                ? one.placeOrder(
                                                                        new Line(unknown + i, 1))
                                                                : one.get("/skus/" + unknown + i);
                                                assertThat(refusal.code())
                                                        .isIn("unknown-sku", "not-found");
                                            }));

                    assertThat(queries).noneMatch(query -> query.contains(unknown));
                    assertThat(queries)
                            .filteredOn(query -> query.contains("FROM sku"))
                            .isNotEmpty()
                            .hasSizeLessThan(400);
                });
    }

    @Test
    void aSkuIsReadFromMySqlOnceForBothInstancesAndItsStockSeldom() {
        await().atMost(PATIENCE)
                .untilAsserted(() -> {
                    String cold = SharedStack.unique("COLD");
                    one.putSku(cold, "Kettle", 1);
                    List<String> queries =
                            queriesDuring(() ->
                                            flood(
                                                    400,
                                                    i ->
                                                            (i % 2 == 0 ? one : other)
                                                                    .get("/skus/" + cold)
                                                                    .successful()))
                                    .stream()
                                    .filter(query -> query.contains(cold))
                                    .toList();

                    assertThat(queries).filteredOn(query -> query.contains("FROM sku")).hasSize(1);
                    assertThat(queries)
                            .filteredOn(query -> query.contains("FROM stock"))
                            .isNotEmpty()
                            .hasSizeLessThan(40);
                });
    }

    @Test
    void anOldPriceThatRedisGetsBackIsNotBelieved() throws InterruptedException {
        Map<String, String> backup =
                await().atMost(PATIENCE)
                        .until(
                                () -> {
                                    one.putSku(sku, "Kettle", 100);
                                    one.get("/skus/" + sku).successful();
                                    return redis.getBuckets()
                                            .<String>get(
                                                    redis.getKeys()
                                                            .getKeysStream()
                                                            .filter(key ->
                                                                    key.endsWith(":sku:" + sku))
                                                            .toArray(String[]::new));
                                },
                                copy -> !copy.isEmpty());

        one.putSku(sku, "Kettle", 5000);
        Thread.sleep(PROMISED);
        redis.getBuckets().set(backup);

        assertThat(priceAt(other)).isEqualTo(5000);
        assertThat(priceAt(one)).isEqualTo(5000);
    }

    @Test
    void withRedisFrozenAPriceIsInForceWithinASecondAndANewSkuAtOnce() throws InterruptedException {
        one.putSku(sku, "Kettle", 100);
        assertThat(priceAt(other)).isEqualTo(100);
        stack.redis().pause();
        try {
            one.putSku(sku, "Kettle", 200);
            assertThat(priceAt(one)).isEqualTo(200);
            Thread.sleep(PROMISED);
            assertThat(priceAt(other)).isEqualTo(200);

            one.putSku(sku + "-new", "Mug", 1);
            other.placeOrder(new Line(sku + "-new", 1)).successful();
        } finally {
            stack.redis().resume();
        }
    }

    @Test
    void availableIsNullWhileInventoryIsFrozenAndReturnsAfterwards() {
        one.putSku(sku, "Kettle", 1);
        stack.operator().adjustStock(sku, 7);
        Daemon inventory = stack.instance(Service.INVENTORY_SERVICE, 1);
        inventory.pause();
        try {
            assertThat(other.get("/skus/" + sku).successful().json().path("available").isNull())
                    .isTrue();
        } finally {
            inventory.resume();
        }
        await().atMost(PATIENCE)
                .until(() -> other.get("/skus/" + sku).json().path("available").asLong() == 7);
    }

    /** What an order is charged, which is the price in force. */
    private long priceAt(Api instance) {
        return instance.placeOrder(new Line(sku, 1)).as(Api.Order.class).total().amount();
    }

    private static void flood(int requests, IntConsumer request) {
        try (var threads = Executors.newFixedThreadPool(32)) {
            IntStream.range(0, requests)
                    .mapToObj(i -> CompletableFuture.runAsync(() -> request.accept(i), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    private List<String> queriesDuring(Runnable work) throws SQLException {
        try (Connection connection = stack.mysql().admin().connect();
                Statement sql = connection.createStatement()) {
            sql.execute("TRUNCATE mysql.general_log");
            sql.execute("SET GLOBAL log_output = 'TABLE', GLOBAL general_log = ON");
            try {
                work.run();
            } finally {
                sql.execute("SET GLOBAL general_log = OFF");
            }
            List<String> queries = new ArrayList<>();
            try (ResultSet rows = sql.executeQuery("SELECT argument FROM mysql.general_log")) {
                while (rows.next()) {
                    queries.add(rows.getString(1));
                }
            }
            return queries;
        }
    }

    private RedissonClient connect() {
        var config =
                new Config()
                        .setPassword(stack.redis().password())
                        .setCodec(StringCodec.INSTANCE)
                        .setThreads(1)
                        .setNettyThreads(1);
        config.useSingleServer()
                .setAddress("redis://" + stack.redis().address())
                .setConnectionMinimumIdleSize(1);
        return Redisson.create(config);
    }
}
