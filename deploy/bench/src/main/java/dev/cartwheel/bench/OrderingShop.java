package dev.cartwheel.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import dev.cartwheel.bench.harness.Contender.Run;
import dev.cartwheel.bench.harness.HttpLoad;
import dev.cartwheel.bench.harness.StackContender;
import dev.cartwheel.bench.harness.Stopwatch;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Wait;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * Customers who all order the same thing. A run's clock stops only when its last order has left
 * PENDING, so accepting orders faster than they can be reserved gains nothing.
 */
final class HotSkuShop extends StackContender {

    private static final String SKU = "KETTLE";
    private static final long UNITS = 1_000_000_000;
    private static final int CUSTOMERS = 10_000;
    private static final int CONNECTIONS = 256;
    private static final int FLOOD_CONNECTIONS = 10_000;
    private static final Duration DRAIN_LIMIT = Duration.ofMinutes(3);
    private static final String BODY =
            """
            {"items":[{"sku":"KETTLE","quantity":1}],\
            "shipTo":{"name":"收件人","address":"示例市示例区示例路 1 号","phone":"13800000000"}}\
            """;
    private static final byte[] AFTER_KEY = ("\r\n\r\n" + BODY).getBytes(UTF_8);

    private final SplittableRandom random = new SplittableRandom(1);
    private final Api operator;
    private final List<byte[]> beforeKey;
    private long accepted;
    private long reserved;

    HotSkuShop(Stack stack) {
        super(stack);
        operator = stack.operator();
        operator.putSku(SKU, "Kettle", 1999);
        operator.adjustStock(SKU, UNITS);
        InstallationKey key = stack.key();
        beforeKey =
                IntStream.range(0, CUSTOMERS)
                        .mapToObj(
                                n ->
                                        headers(
                                                key.sign(
                                                        "customer-" + n,
                                                        Role.CUSTOMER,
                                                        Duration.ofDays(1))))
                        .toList();
    }

    @Override
    public Run run(Duration length) {
        return reserving(
                () ->
                        HttpLoad.run(stack().gateway(), CONNECTIONS, length, this::writeOrder)
                                .requireOnly(201));
    }

    /**
     * Offers orders at a rate that the shop cannot take. Those that it turns away are not repeated.
     */
    Run flood(double perSecond, Duration length) {
        var offered = new AtomicLong();
        Run run =
                reserving(
                        () -> {
                            HttpLoad.Tally replies =
                                    HttpLoad.atRate(
                                            stack().gateway(),
                                            perSecond,
                                            FLOOD_CONNECTIONS,
                                            length,
                                            this::writeOrder);
                            offered.set(replies.total());
                            return replies.requireOnly(201, 429, 503);
                        });
        return run.with("orders offered a second", offered.get() * 1e3 / length.toMillis());
    }

    /**
     * @param load gives the number of orders that were accepted
     */
    private Run reserving(LongSupplier load) {
        var stopwatch = new Stopwatch(processes());
        accepted += load.getAsLong();
        if (!Wait.until(DRAIN_LIMIT, this::nothingIsPending)) {
            throw new Failure(
                    "Orders are still PENDING "
                            + DRAIN_LIMIT.toMinutes()
                            + " minutes after the load");
        }
        Stopwatch.Spent spent = stopwatch.stop();

        long before = reserved;
        reserved = count(Service.ORDER_SERVICE, "orders WHERE status = 'RESERVED'");
        return Run.perSecond(reserved - before, spent);
    }

    @Override
    public void audit() {
        super.audit();
        Api.Stock stock = operator.stock(SKU);
        if (reserved != accepted
                || stock.reserved() != accepted
                || stock.available() != UNITS - accepted) {
            throw new Failure(
                    "%d orders were accepted and %d reserved, leaving %s"
                            .formatted(accepted, reserved, stock));
        }
    }

    private void writeOrder(ByteBuffer request) {
        // Random keys, as clients send: ascending ones would flatter the unique index.
        var key = new UUID(random.nextLong(), random.nextLong());
        request.put(beforeKey.get(random.nextInt(CUSTOMERS)))
                .put(key.toString().getBytes(US_ASCII))
                .put(AFTER_KEY);
    }

    private static byte[] headers(String token) {
        return HttpLoad.postUpToKey("/orders", token, BODY).getBytes(US_ASCII);
    }

    private boolean nothingIsPending() {
        return operator.get("/orders?status=PENDING&limit=1")
                .successful()
                .json()
                .required("items")
                .isEmpty();
    }
}
