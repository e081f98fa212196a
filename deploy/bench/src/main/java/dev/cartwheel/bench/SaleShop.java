package dev.cartwheel.bench;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import dev.cartwheel.bench.harness.Contender.Run;
import dev.cartwheel.bench.harness.HttpLoad;
import dev.cartwheel.bench.harness.StackContender;
import dev.cartwheel.bench.harness.Stopwatch;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Wait;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each run is a new sale and a new crowd, whose tokens the gateway has never seen. */
final class SaleShop extends StackContender {
    enum Design {
        TICKETS,
        SEMAPHORE
    }

    private static final String SKU = "PHONE";
    private static final int UNITS = 1000;
    private static final int CROWD = 100_000;
    private static final int CONNECTIONS = 256;
    private static final String PURCHASE =
            "\"quantity\":1,\"shipTo\":{\"name\":\"收件人\",\"address\":\"示例路 1 号\"}}";
    private static final Pattern TICKET = Pattern.compile("\"ticket\":\"[^\"]+\"");

    private final Design design;
    private final Api operator;
    private final OrdinaryOrders ordinaryOrders;
    private int sales;
    private long answered;
    private long winners;

    SaleShop(Stack stack, Design design) {
        super(stack);
        this.design = design;
        this.operator = stack.operator();
        this.ordinaryOrders = new OrdinaryOrders(stack, 50, OrdinaryOrders.Until.ACCEPTED);
        operator.putSku(SKU, "Phone", 9900);
        // A baseline that meets the whole crowd before it has compiled anything times out.
        sell(openSale(), CONNECTIONS / 16, Duration.ofSeconds(5));
    }

    @Override
    public Run run(Duration length) {
        Queue<String> crowd = openSale();
        var stopwatch = new Stopwatch(processes());
        ordinaryOrders.start();
        sell(crowd, CONNECTIONS, length);
        Run run = Run.perSecond(answered, stopwatch.stop());
        return run.with("p99 ms of ordinary orders", ordinaryOrders.stop().percentile(99));
    }

    /** Returns its crowd's tokens. */
    private Queue<String> openSale() {
        String sale = "sale-" + ++sales;
        InstallationKey key = stack().key();
        Queue<String> crowd =
                IntStream.range(0, CROWD)
                        .mapToObj(n ->
                                key.sign(sale + "-buyer-" + n, Role.CUSTOMER, Duration.ofHours(1)))
                        .collect(Collectors.toCollection(ArrayDeque::new));
        open(sale, path());
        return crowd;
    }

    private void sell(Queue<String> crowd, int connections, Duration length) {
        answered = 0;
        long end = System.nanoTime() + length.toNanos();
        HttpLoad.run(
                stack().gateway(),
                Stream.generate(() -> new Buyers(path(), crowd, end)).limit(connections).toList());
    }

    private String path() {
        return "/sales/sale-" + sales;
    }

    @Override
    public void audit() {
        super.audit();
        Api.Stock stock = operator.stock(SKU);
        if (winners != (long) sales * UNITS || stock.reserved() != winners) {
            throw new Failure(
                    "%d sales of %d units had %d winners, leaving %s"
                            .formatted(sales, UNITS, winners, stock));
        }
    }

    private void open(String sale, String path) {
        operator.adjustStock(SKU, UNITS);
        if (design == Design.SEMAPHORE) {
            operator.put(path + "?semaphore=" + UNITS, "").successful();
            return;
        }
        // As a real sale is, it is scheduled ahead, which leaves time to pre-heat Redis.
        operator.putSale(sale, SKU, 9900, UNITS, Instant.now().plusSeconds(2), Duration.ofDays(1));
        if (!Wait.until(
                Duration.ofMinutes(1),
                () -> operator.get(path).json().path("status").asString().equals("OPEN"))) {
            throw new Failure("The sale did not open: " + operator.get(path));
        }
    }

    /** One buyer after another on one connection, each until they have won or heard "sold out". */
    private final class Buyers implements HttpLoad.Client {
        private final String path;
        private final Queue<String> crowd;
        private final long endNanos;
        private String token = "";
        private boolean askedForTicket;

        Buyers(String path, Queue<String> crowd, long endNanos) {
            this.path = path;
            this.crowd = crowd;
            this.endNanos = endNanos;
        }

        @Override
        public boolean next(String reply, ByteBuffer request) {
            if (!reply.isEmpty()) {
                boolean granted = HttpLoad.statusOf(reply) == 201;
                if (granted && askedForTicket) {
                    askedForTicket = false;
                    String ticket =
                            TICKET.matcher(reply).results().findFirst().orElseThrow().group();
                    return post(request, "/orders", "{" + ticket + "," + PURCHASE);
                }
                if (!granted && !reply.contains("\"sold-out\"")) {
                    throw new Failure("A buyer was answered:\n" + reply);
                }
                answered++;
                winners += granted ? 1 : 0;
            }
            boolean soldOut = winners >= (long) sales * UNITS;
            if (crowd.isEmpty() || (soldOut && System.nanoTime() - endNanos >= 0)) {
                return false;
            }
            token = crowd.remove();
            askedForTicket = design == Design.TICKETS;
            return askedForTicket
                    ? post(request, "/tickets", "{}")
                    : post(request, "/orders?semaphore", "{" + PURCHASE);
        }

        private boolean post(ByteBuffer request, String route, String body) {
            request.put(HttpLoad.post(path + route, token, "purchase", body));
            return true;
        }
    }
}
