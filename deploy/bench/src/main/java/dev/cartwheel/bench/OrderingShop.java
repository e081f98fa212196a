package dev.cartwheel.bench;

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
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Customers who order without pause. A run's clock stops only when its last order has left PENDING,
 * so accepting orders faster than they can be reserved gains nothing.
 */
final class OrderingShop extends StackContender {

    private static final long UNITS = 1_000_000_000;
    private static final int CUSTOMERS = 10_000;
    private static final int CONNECTIONS = 256;
    private static final int FLOOD_CONNECTIONS = 10_000;
    private static final Duration DRAIN_LIMIT = Duration.ofMinutes(3);

    private final SplittableRandom random = new SplittableRandom(1);
    private final Api operator;
    private final List<String> tokens;
    private final List<String> bodies;
    private long accepted;
    private long reserved;

    OrderingShop(Stack stack, Baskets baskets) {
        super(stack);
        operator = stack.operator();
        bodies = baskets.bodies();
        List<String> skus = baskets.skus();
        String file =
                skus.stream()
                        .map(sku -> sku + ",Goods,19.99,CNY\n")
                        .collect(Collectors.joining("", "sku,name,price,currency\n", ""));
        operator.with("Content-Type", "text/csv").post("/skus/import", file).successful();
        createAll(
                skus.size(),
                n ->
                        operator.withKey("stock-" + n)
                                .post(
                                        "/stock/" + skus.get(n) + "/adjustments",
                                        Map.of("delta", UNITS, "reason", "delivery")));
        InstallationKey key = stack.key();
        tokens =
                IntStream.range(0, CUSTOMERS)
                        .mapToObj(n -> key.sign("customer-" + n, Role.CUSTOMER, Duration.ofDays(1)))
                        .toList();
    }

    @Override
    public Run run(Duration length) {
        return reserving(() ->
                HttpLoad.run(stack().gateway(), CONNECTIONS, length, this::writeOrder)
                        .requireOnly(201));
    }

    /**
     * Offers orders at a rate that the shop cannot take. Those that it turns away are not repeated.
     */
    Run flood(double perSecond, Duration length) {
        var offered = new AtomicLong();
        Run run =
                reserving(() -> {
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
        if (reserved != accepted) {
            throw new Failure(
                    "%d orders were accepted and %d reserved".formatted(accepted, reserved));
        }
    }

    private void writeOrder(ByteBuffer request) {
        // Random keys, as clients send: ascending ones would flatter the unique index.
        var key = new UUID(random.nextLong(), random.nextLong());
        String body = bodies.get(random.nextInt(bodies.size()));
        request.put(
                HttpLoad.post(
                        "/orders", tokens.get(random.nextInt(CUSTOMERS)), key.toString(), body));
    }

    private boolean nothingIsPending() {
        return operator.get("/orders?status=PENDING&limit=1")
                .successful()
                .json()
                .required("items")
                .isEmpty();
    }
}
