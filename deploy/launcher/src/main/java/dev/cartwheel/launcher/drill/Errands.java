package dev.cartwheel.launcher.drill;

import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Money;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.drill.History.Adjust;
import dev.cartwheel.launcher.drill.History.Cancel;
import dev.cartwheel.launcher.drill.History.Offer;
import dev.cartwheel.launcher.drill.History.Other;
import dev.cartwheel.launcher.drill.History.Pay;
import dev.cartwheel.launcher.drill.History.Place;
import dev.cartwheel.launcher.drill.History.Read;
import dev.cartwheel.launcher.stack.Stack;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** What the shop's customers and staff do during a drill. */
final class Errands {
    private static final Money PRICE = new Money(1999, "CNY");
    private static final long PLENTY = 10_000_000;
    private static final int WAIT_SECONDS = 5;

    // A sale sells out about half way through its buyers, and most of them try more than once.
    private static final int SALE_UNITS = 20;
    private static final int SALE_LIMIT = 2;
    private static final int SALE_ATTEMPTS = 40;
    private static final int SALE_CUSTOMERS = 20;

    private final Stack stack;
    private final Clients clients;
    private final String prefix;
    private final Api operator;
    private final Api backEnd;
    private final String plentiful;
    private final String scarce;
    private final AtomicInteger purchases = new AtomicInteger();
    private final Set<String> openSales = ConcurrentHashMap.newKeySet();

    /**
     * @param prefix of every name and key
     */
    Errands(Stack stack, Clients clients, String prefix) {
        this.stack = stack;
        this.clients = clients;
        this.prefix = prefix;
        this.operator = stack.operator();
        this.backEnd = stack.api().as(stack.token(prefix + "till", Role.SERVICE));
        this.plentiful = prefix + "plentiful";
        this.scarce = prefix + "scarce";
    }

    void openShop() {
        for (String sku : List.of(plentiful, scarce)) {
            String path = "/skus/" + sku;
            clients.ask(
                            operator,
                            new Other(path),
                            api -> api.put(path, Map.of("name", sku, "price", PRICE)))
                    .successful();
        }
        adjust(new Adjust(prefix + "plenty", plentiful, PLENTY));
        adjust(new Adjust(prefix + "few", scarce, 5));
        offer(0);
    }

    void closeShop() {
        List.copyOf(openSales).forEach(this::end);
    }

    /** Returns once its requests are answered and its order, if any, has an outcome. */
    void run(long number, RandomGenerator random) {
        String key = prefix + number;
        int choice = random.nextInt(100);
        if (choice < 10) {
            adjust(new Adjust(key, scarce, random.nextInt(1, 4)));
        } else if (choice < 35) {
            buyInSale(key, random);
        } else {
            order(key, random);
        }
    }

    private void order(String key, RandomGenerator random) {
        var first = new Line(plentiful, random.nextInt(1, 4));
        List<Line> lines =
                random.nextBoolean()
                        ? List.of(first)
                        : List.of(new Line(scarce, random.nextInt(1, 3)), first);
        int payWithinSeconds = random.nextInt(4) == 0 ? 1 : 900;
        place(
                new Place(key, key, "", lines),
                "/orders",
                Map.of(
                        "items",
                        lines,
                        "shipTo",
                        Api.SHIP_TO,
                        "reference",
                        key,
                        "payWithinSeconds",
                        payWithinSeconds),
                random);
    }

    private void buyInSale(String key, RandomGenerator random) {
        int purchase = purchases.getAndIncrement();
        int number = purchase / SALE_ATTEMPTS;
        if (purchase % SALE_ATTEMPTS == 0) offer(number + 1);
        // The last few buyers race with the end.
        if (purchase % SALE_ATTEMPTS == SALE_ATTEMPTS - 3) end(sale(number));
        String path = "/sales/" + sale(number);
        String customer = sale(number) + "-" + random.nextInt(SALE_CUSTOMERS);
        Reply ticket =
                clients.ask(
                        stack.customer(customer),
                        new Other(path + "/tickets"),
                        api -> api.post(path + "/tickets", "{}"));
        if (!ticket.isSuccess()) return;
        int units = random.nextInt(1, SALE_LIMIT + 1);
        place(
                new Place(key, customer, sale(number), List.of(new Line(plentiful, units))),
                path + "/orders",
                Map.of(
                        "ticket",
                        ticket.json().required("ticket"),
                        "quantity",
                        units,
                        "shipTo",
                        Api.SHIP_TO,
                        "reference",
                        key),
                random);
    }

    private void place(Place place, String path, Object body, RandomGenerator random) {
        Api customer = stack.customer(place.customer());
        Supplier<Reply> send =
                () ->
                        clients.ask(
                                customer.withKey(place.key()), place, api -> api.post(path, body));
        Reply placed = random.nextInt(5) == 0 ? twiceAtOnce(send) : send.get();
        if (!placed.isSuccess()) return;
        Api.Order order = placed.as(Api.Order.class);
        if (random.nextBoolean()) awaitOutcome(customer, order);
        switch (random.nextInt(6)) {
            case 0 -> pay(order, "a");
            case 1 -> twiceAtOnce(() -> pay(order, "a"));
            case 2 -> {
                pay(order, "a");
                pay(order, "b");
            }
            case 3 -> {
                pay(order, "a");
                cancel(customer, order);
            }
            case 4 -> cancel(customer, order);
            default -> {
                var _ = send.get();
            }
        }
        awaitOutcome(customer, order);
    }

    private void awaitOutcome(Api customer, Api.Order order) {
        clients.askUntil(
                customer.waiting(WAIT_SECONDS),
                new Read(order.id()),
                api -> api.get("/orders/" + order.id()),
                reply -> !reply.json().path("status").asString().equals("PENDING"));
    }

    private Reply pay(Api.Order order, String suffix) {
        var pay = new Pay(order.id(), prefix + suffix, order.total().amount());
        return clients.ask(backEnd, pay, api -> api.pay(order, pay.reference()));
    }

    private void cancel(Api customer, Api.Order order) {
        clients.ask(
                customer,
                new Cancel(order.id()),
                api -> api.post("/orders/" + order.id() + "/cancellation", ""));
    }

    private void adjust(Adjust adjust) {
        var body = Map.of("delta", adjust.delta(), "reason", adjust.key());
        twiceAtOnce(() ->
                clients.ask(
                        operator.withKey(adjust.key()),
                        adjust,
                        api -> api.post("/stock/" + adjust.sku() + "/adjustments", body)));
    }

    private void offer(int number) {
        String sale = sale(number);
        // Open also by a clock that has been set back.
        Instant start = Instant.now().minus(Duration.ofMinutes(5));
        var terms =
                Map.of(
                        "sku", plentiful,
                        "price", PRICE,
                        "quantity", SALE_UNITS,
                        "perCustomerLimit", SALE_LIMIT,
                        "startsAt", start.toString(),
                        "endsAt", start.plus(Duration.ofHours(1)).toString());
        clients.ask(
                operator,
                new Offer(sale, SALE_UNITS, SALE_LIMIT),
                api -> api.put("/sales/" + sale, terms));
        openSales.add(sale);
    }

    private void end(String sale) {
        String path = "/sales/" + sale + "/ending";
        if (openSales.remove(sale))
            clients.ask(operator, new Other(path), api -> api.post(path, ""));
    }

    private String sale(int number) {
        return prefix + "sale" + number;
    }

    private static Reply twiceAtOnce(Supplier<Reply> request) {
        var twin = CompletableFuture.supplyAsync(request, Thread::startVirtualThread);
        Reply reply = request.get();
        twin.join();
        return reply;
    }
}
