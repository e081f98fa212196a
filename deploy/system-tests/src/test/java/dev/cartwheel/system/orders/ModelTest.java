package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.events.Event;
import dev.cartwheel.events.Holding;
import dev.cartwheel.events.InventoryReply;
import dev.cartwheel.events.InventoryRequest;
import dev.cartwheel.events.Item;
import dev.cartwheel.events.OrderEvent;
import dev.cartwheel.events.SaleEvent;
import dev.cartwheel.inventory.reservation.Decisions;
import dev.cartwheel.inventory.reservation.Reservation;
import dev.cartwheel.inventory.stock.Stock;
import dev.cartwheel.inventory.stock.StockBook;
import dev.cartwheel.orders.money.Money;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.Payment;
import dev.cartwheel.orders.order.Status;
import dev.cartwheel.orders.order.Timeline;
import dev.cartwheel.orders.order.lifecycle.OrderState;
import dev.cartwheel.orders.order.lifecycle.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/**
 * Runs both services' rules against a network that loses, repeats and reorders events, while orders
 * are placed, paid, cancelled and left to expire, and a flash sale closes. A failure names the seed
 * that replays it.
 */
class ModelTest {
    private static final int SEEDS = 2000;
    private static final int STEPS = 300;
    private static final int STOCKED = 12;
    private static final String SALE = "sale";
    private static final int ON_SALE = 4;
    private static final List<String> SKUS = List.of("A", "B", "C");
    private static final Money TOTAL = new Money(100, "CNY");
    private static final OrderSettings SETTINGS =
            new OrderSettings(
                    100,
                    1000,
                    50,
                    Duration.ofSeconds(30),
                    Duration.ofDays(1),
                    Duration.ofSeconds(15),
                    Duration.ofMinutes(2),
                    null);
    private static final Set<String> MOVES =
            Set.of(
                    "PENDING>RESERVED",
                    "PENDING>REJECTED",
                    "PENDING>CANCELLED",
                    "RESERVED>PAID",
                    "RESERVED>CANCELLED",
                    "RESERVED>EXPIRED",
                    "PAID>CANCELLED");

    private final Set<String> seen = new HashSet<>();

    @Test
    void noInterleavingBreaksG3ToG6() {
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                new World(new Random(seed)).run();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed, e);
            }
        }
        assertThat(seen)
                .containsAll(MOVES)
                .contains(
                        "wrong-amount",
                        "already-paid",
                        "order-rejected",
                        "order-cancelled",
                        "order-expired",
                        "HELD",
                        "stock-unconfirmed");
    }

    private static final class StoredOrder {
        Standing standing;
        List<Item> items;
        final Map<String, Payment> payments = new LinkedHashMap<>();
        final Map<String, Money> moneyTaken = new HashMap<>();
    }

    private final class World {
        final Random random;
        final List<StoredOrder> orders = new ArrayList<>();
        final Map<Long, Reservation> reservations = new HashMap<>();
        final List<Event> inFlight = new ArrayList<>();
        final List<Event> everSent = new ArrayList<>();
        Instant now = Instant.parse("2027-01-01T00:00:00Z");
        final StockBook book =
                new StockBook(
                        SKUS.stream().map(sku -> new Stock(sku, STOCKED, 0, 0, 0, 1)).toList(),
                        now);
        final Decisions inventory = new Decisions(reservations, new HashMap<>(), book);
        long nextPaymentId = 1;
        int saleUnitsTaken;
        int saleOrders;
        SaleEvent closing;

        World(Random random) {
            this.random = random;
        }

        void run() {
            inventory.answer(new SaleEvent(SALE, 1, SaleEvent.Change.SCHEDULED, "A", ON_SALE, 0));
            int closingStep = random.nextInt(STEPS);
            place();
            for (int step = 0; step < STEPS; step++) {
                StoredOrder order =
                        orders.get(orders.size() - 1 - random.nextInt(Math.min(6, orders.size())));
                switch (random.nextInt(16)) {
                    case 0, 1 -> place();
                    case 2, 3 -> pay(order);
                    case 4 -> apply(order, state -> state.cancel("changed-mind"));
                    case 5 -> pass(Duration.ofSeconds(random.nextInt(25)));
                    case 6 -> deliver(everSent.get(random.nextInt(everSent.size())));
                    case 7 -> takeInFlight();
                    default -> takeInFlight().ifPresent(this::deliver);
                }
                if (step == closingStep) {
                    closing =
                            new SaleEvent(
                                    SALE, 2, SaleEvent.Change.CLOSED, "A", ON_SALE, saleOrders);
                    send(closing);
                }
                checkStock();
            }
            settle();
            orders.forEach(this::checkAtRest);
            assertThat(book.stockOf("A").earmarked()).as("stranded units").isZero();
            checkThatReplayChangesNothing();
        }

        void place() {
            var order = new StoredOrder();
            long id = orders.size() + 1L;
            order.items =
                    SKUS.stream()
                            .skip(random.nextInt(3))
                            .limit(1 + random.nextInt(3))
                            .map(sku -> new Item(sku, 1 + random.nextInt(3)))
                            .toList();
            String sale = null;
            if (closing == null && saleUnitsTaken < ON_SALE && random.nextBoolean()) {
                sale = SALE;
                order.items = List.of(new Item("A", 1));
                saleUnitsTaken++;
                saleOrders++;
            }
            order.standing =
                    new Standing(
                            id,
                            "c",
                            null,
                            sale,
                            TOTAL.amount(),
                            TOTAL.currency(),
                            30,
                            Status.PENDING,
                            null,
                            null,
                            1,
                            false,
                            now.plus(SETTINGS.redriveAfter()),
                            false,
                            null,
                            now,
                            now);
            orders.add(order);
            send(
                    new OrderEvent(
                            id,
                            1,
                            OrderEvent.Change.CREATED,
                            Holding.RESERVED,
                            "c",
                            null,
                            sale,
                            order.items));
        }

        void pay(StoredOrder order) {
            String reference = "p" + random.nextInt(3);
            Money money =
                    order.moneyTaken.computeIfAbsent(
                            reference, _ -> random.nextInt(5) == 0 ? new Money(99, "CNY") : TOTAL);
            apply(
                    order,
                    state ->
                            seen.add(
                                    state.receive(nextPaymentId++, reference, money)
                                            .outcome()
                                            .name()));
        }

        void pass(Duration time) {
            now = now.plus(time);
            orders.stream()
                    .filter(_ -> random.nextBoolean())
                    .forEach(order ->
                            apply(order, state -> state.timePassed(random.nextInt(4) == 0)));
        }

        /** From here on nothing is lost, so every order must come to rest. */
        void settle() {
            send(closing);
            for (int round = 0; round < 3; round++) {
                now = now.plus(Duration.ofMinutes(5));
                orders.forEach(order -> apply(order, state -> state.timePassed(false)));
                while (!inFlight.isEmpty()) {
                    takeInFlight().ifPresent(this::deliver);
                }
            }
        }

        Optional<Event> takeInFlight() {
            return inFlight.isEmpty()
                    ? Optional.empty()
                    : Optional.of(inFlight.remove(random.nextInt(inFlight.size())));
        }

        void send(Event event) {
            inFlight.add(event);
            everSent.add(event);
        }

        void deliver(Event event) {
            if (event instanceof InventoryRequest request) {
                send(inventory.answer(request));
            } else if (event instanceof InventoryReply reply) {
                apply(orders.get((int) reply.orderId() - 1), state -> state.answered(reply));
            }
        }

        void apply(StoredOrder order, Consumer<OrderState> rule) {
            var state =
                    new OrderState(
                            order.standing, List.copyOf(order.payments.values()), SETTINGS, now);
            rule.accept(state);
            Status status = order.standing.status();
            for (Timeline.Step step : state.newSteps()) {
                assertThat(MOVES).contains(status + ">" + step.status());
                seen.add(status + ">" + step.status());
                status = step.status();
                assertThat(status != Status.PAID || now.isBefore(state.after().payBy()))
                        .as("paid in time")
                        .isTrue();
            }
            order.standing = state.after();
            saleUnitsTaken -= state.hasJustFreedSaleUnits() ? 1 : 0;
            assertThat(order.standing.saleId() != null && status == Status.REJECTED)
                    .as("a winner was rejected")
                    .isFalse();
            seen.add(order.standing.reason());
            for (Payment payment : state.changedPayments()) {
                order.payments.put(payment.reference(), payment);
                seen.add(payment.reason());
            }
            state.events(order.items).forEach(this::send);
        }

        void checkStock() {
            for (String sku : SKUS) {
                long reserved = unitsOf(sku, Holding.RESERVED);
                long sold = unitsOf(sku, Holding.SOLD);
                Stock stock = book.stockOf(sku);
                if (stock.reserved() != reserved
                        || stock.sold() != sold
                        || stock.available() != STOCKED - reserved - sold - stock.earmarked()
                        || stock.available() < 0) {
                    throw new AssertionError(
                            stock
                                    + " with "
                                    + reserved
                                    + " reserved and "
                                    + sold
                                    + " sold by orders");
                }
            }
        }

        long unitsOf(String sku, Holding holding) {
            long units = 0;
            for (Reservation reservation : reservations.values()) {
                for (Item item : orders.get((int) reservation.orderId() - 1).items) {
                    units +=
                            reservation.holding() == holding && item.sku().equals(sku)
                                    ? item.quantity()
                                    : 0;
                }
            }
            return units;
        }

        void checkAtRest(StoredOrder order) {
            Standing standing = order.standing;
            boolean paid = standing.status() == Status.PAID;
            assertThat(
                            standing.confirmed()
                                    && standing.dueAt() == null
                                    && !standing.status().isUnpaid())
                    .as("at rest: %s", standing)
                    .isTrue();
            assertThat(reservations.get(standing.id()).holding())
                    .isEqualTo(
                            paid
                                    ? Holding.SOLD
                                    : standing.status() == Status.REJECTED
                                            ? Holding.REJECTED
                                            : Holding.RELEASED);
            long taken = order.moneyTaken.values().stream().mapToLong(Money::amount).sum();
            long owed =
                    order.payments.values().stream()
                            .filter(Payment::isOwed)
                            .mapToLong(Payment::amount)
                            .sum();
            assertThat(taken - owed).isEqualTo(paid ? TOTAL.amount() : 0);
        }

        void checkThatReplayChangesNothing() {
            Supplier<List<Object>> everything =
                    () ->
                            List.of(
                                    SKUS.stream().map(book::stockOf).toList(),
                                    orders.stream()
                                            .map(order ->
                                                    List.of(
                                                            order.standing,
                                                            Map.copyOf(order.payments)))
                                            .toList());
            List<Object> before = everything.get();
            List<Event> replay = new ArrayList<>(everSent);
            Collections.shuffle(replay, random);
            replay.forEach(this::deliver);
            assertThat(everything.get()).isEqualTo(before);
        }
    }
}
