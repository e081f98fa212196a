package dev.cartwheel.launcher.drill;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toMap;

import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.audit.Audit.Finding;
import dev.cartwheel.launcher.drill.History.Adjust;
import dev.cartwheel.launcher.drill.History.Answer;
import dev.cartwheel.launcher.drill.History.Cancel;
import dev.cartwheel.launcher.drill.History.Exchange;
import dev.cartwheel.launcher.drill.History.Offer;
import dev.cartwheel.launcher.drill.History.Other;
import dev.cartwheel.launcher.drill.History.Pay;
import dev.cartwheel.launcher.drill.History.Place;
import dev.cartwheel.launcher.drill.History.Success;
import dev.cartwheel.launcher.drill.Stored.Order;
import dev.cartwheel.launcher.drill.Stored.Payment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Holds what clients were told against itself and against what is stored, once every request is
 * answered and every sale ended. Whether the stored data agrees with itself is the audit's matter.
 */
final class Checker {
    /** What may come after each status. The load ships nothing. */
    private static final Map<String, Set<String>> LATER =
            Map.of(
                    "PENDING", Set.of("RESERVED", "REJECTED", "PAID", "CANCELLED", "EXPIRED"),
                    "RESERVED", Set.of("PAID", "CANCELLED", "EXPIRED"),
                    "PAID", Set.of("CANCELLED"));

    private static final Set<String> FALLEN_THROUGH = Set.of("REJECTED", "CANCELLED", "EXPIRED");
    private static final Set<String> SALE_REFUSALS =
            Set.of("sold-out", "limit-reached", "sale-not-open", "not-found");
    private static final Set<Integer> TRY_AGAIN = Set.of(429, 503, 504);

    private final History history;
    private final Stored stored;
    private final Map<String, Order> orders;
    private final List<Finding> findings = new ArrayList<>();

    private Checker(History history, Stored stored) {
        this.history = history;
        this.stored = stored;
        this.orders = stored.orders().stream().collect(toMap(Order::id, order -> order));
    }

    static List<Finding> check(History history, Stored stored) {
        var checker = new Checker(history, stored);
        checker.acceptedOrdersLast();
        checker.repeatsHaveOneEffect();
        checker.stockAddsUp();
        checker.salesKeepTheirTerms();
        checker.eventsActOnce();
        checker.moneyIsRemembered();
        checker.reportsAreStoredOnce();
        checker.idsDiffer();
        checker.ordersGoOn();
        checker.refusalsAreOrderly();
        return checker.findings;
    }

    private void acceptedOrdersLast() {
        offenders(
                "G1",
                "an accepted order is stored as it was placed",
                history.successes(Place.class).filter(told -> !isStored(told)));
        offenders(
                "G1",
                "an order reaches an outcome",
                stored.orders().stream().filter(order -> order.status().equals("PENDING")));
        List<Exchange> sightings =
                history.exchanges().stream().filter(it -> !it.answer().order().isEmpty()).toList();
        offenders(
                "G1",
                "the stored status is the one told, or a later one",
                sightings.stream()
                        .filter(it -> orders.containsKey(it.answer().order()))
                        .filter(it -> !leadsTo(it.answer().word(), statusOf(it.answer().order()))));
        offenders(
                "G1",
                "no client sees an order go back",
                contradictions(
                        grouped(sightings.stream(), it -> it.answer().order()),
                        (first, second) -> !leadsTo(first.word(), second.word())));
        offenders(
                "G1",
                "a cancelled order has ended",
                history.successes(Cancel.class)
                        .filter(
                                told ->
                                        !FALLEN_THROUGH.contains(
                                                statusOf(told.request().order()))));
    }

    private void repeatsHaveOneEffect() {
        offenders(
                "G2", "a key is answered with one order", sharing(placements(), Map.Entry::getKey));
        offenders(
                "G2",
                "a repeat is answered as a replay",
                sharing(
                        history.successes(Place.class).filter(told -> !told.answer().replayed()),
                        Success::request));
        offenders(
                "G2", "a key has one stored order", sharing(stored.orders().stream(), Order::key));
        Collection<List<Exchange>> attempts =
                grouped(
                        history.exchanges().stream().filter(it -> it.request() instanceof Place),
                        Exchange::request);
        offenders(
                "G2",
                "the repeat of an accepted order is not refused",
                contradictions(
                        attempts,
                        (first, second) ->
                                first.isSuccess() && second.isRefusal() && !second.retryAfter()));
        Set<String> keys = Set.copyOf(stored.orders().stream().map(Order::key).toList());
        offenders(
                "G2",
                "an order that was only ever refused is not stored",
                attempts.stream()
                        .filter(all -> all.stream().allMatch(it -> it.answer().isRefusal()))
                        .map(all -> (Place) all.getFirst().request())
                        .filter(place -> keys.contains(place.key())));
        offenders(
                "G2",
                "an accepted adjustment is in the ledger once",
                notOnce(adjustments(), stored.adjustments()));
    }

    private void stockAddsUp() {
        Map<String, Long> adjusted =
                adjustments().collect(groupingBy(Adjust::sku, summingLong(Adjust::delta)));
        offenders(
                "G3",
                "a SKU's levels add up to the accepted adjustments, none negative",
                stored.stock().stream()
                        .filter(
                                it -> {
                                    var levels =
                                            Stream.of(
                                                            it.available(),
                                                            it.earmarked(),
                                                            it.reserved(),
                                                            it.sold())
                                                    .mapToLong(Long::longValue)
                                                    .summaryStatistics();
                                    return levels.getMin() < 0
                                            || levels.getSum()
                                                    != adjusted.getOrDefault(it.sku(), 0L);
                                }));
    }

    private void salesKeepTheirTerms() {
        Map<String, List<Order>> wins =
                stored.orders().stream()
                        .filter(order -> !FALLEN_THROUGH.contains(order.status()))
                        .collect(groupingBy(Order::sale));
        for (Offer offer :
                history.successes(Offer.class).map(Success::request).distinct().toList()) {
            Map<String, Integer> units =
                    wins.getOrDefault(offer.sale(), List.of()).stream()
                            .collect(groupingBy(Order::customer, summingInt(Checker::units)));
            offenders(
                    "G4",
                    "a sale keeps to its quantity",
                    Stream.of(units.values().stream().mapToInt(Integer::intValue).sum())
                            .filter(sold -> sold > offer.quantity())
                            .map(sold -> offer + " sold " + sold));
            offenders(
                    "G4",
                    "a customer keeps to the limit",
                    units.entrySet().stream()
                            .filter(it -> it.getValue() > offer.limit())
                            .map(it -> offer + " " + it));
        }
        offenders(
                "G4",
                "a winner is never rejected",
                stored.orders().stream()
                        .filter(it -> !it.sale().isEmpty() && it.status().equals("REJECTED")));
        offenders(
                "G4",
                "ended sales leave no unit earmarked",
                stored.stock().stream().filter(it -> it.earmarked() != 0));
    }

    private void eventsActOnce() {
        offenders(
                "G5",
                "an order moves a SKU's units each way once",
                sharing(stored.movements().stream(), it -> it));
        offenders("G5", "an outage dead-letters nothing", stored.deadLetters().stream());
    }

    private void moneyIsRemembered() {
        Map<Pay, String> outcomes =
                stored.payments().stream()
                        .collect(
                                toMap(
                                        it -> new Pay(it.order(), it.reference(), it.amount()),
                                        Payment::outcome));
        offenders(
                "G6",
                "a payment that was taken is applied or owed back, in line with its answer",
                history.successes(Pay.class)
                        .filter(
                                told ->
                                        !isSettled(
                                                told,
                                                outcomes.getOrDefault(told.request(), "lost"))));
    }

    private void reportsAreStoredOnce() {
        offenders(
                "G7",
                "an acknowledged report is stored once",
                notOnce(history.acknowledged().stream(), stored.reports()));
    }

    private void idsDiffer() {
        offenders(
                "G8",
                "no two orders are told the same id",
                sharing(placements(), Map.Entry::getValue));
        offenders(
                "G8",
                "no two lines have the same id",
                sharing(stored.lineIds().stream(), id -> id));
    }

    private void ordersGoOn() {
        offenders(
                "G9",
                "ordinary orders go on without Redis, Kafka, Nacos or inventory-service",
                history.outages().stream()
                        .filter(
                                it ->
                                        !History.acceptsAnOrder(
                                                history.exchanges().stream(), it.from(), it.to())));
    }

    private void refusalsAreOrderly() {
        offenders(
                "G10",
                "a request succeeds, is refused for its own reason, or is told when to try again",
                history.exchanges().stream().filter(it -> !isOrderly(it)));
    }

    private static boolean isOrderly(Exchange exchange) {
        Answer answer = exchange.answer();
        if (TRY_AGAIN.contains(answer.status())) return answer.retryAfter();
        boolean ofSale =
                exchange.request() instanceof Other
                        || (exchange.request() instanceof Place place && !place.sale().isEmpty());
        return answer.isSuccess()
                || answer.status() == Answer.BROKEN
                || (ofSale && SALE_REFUSALS.contains(answer.word()));
    }

    private boolean isStored(Success<Place> told) {
        Place place = told.request();
        String id = told.answer().order();
        return new Order(
                        id,
                        place.key(),
                        place.customer(),
                        place.sale(),
                        statusOf(id),
                        place.lines())
                .equals(orders.get(id));
    }

    private boolean isSettled(Success<Pay> told, String outcome) {
        String status = statusOf(told.request().order());
        return switch (outcome) {
            case "APPLIED" -> status.equals("PAID") && !told.answer().word().equals("REFUND_DUE");
            case "REFUND_DUE" ->
                    status.equals("CANCELLED") || !told.answer().word().equals("APPLIED");
            default -> false;
        };
    }

    private String statusOf(String id) {
        Order order = orders.get(id);
        return order == null ? "lost" : order.status();
    }

    /** Each distinct pair of a key and the order that it was answered with. */
    private Stream<Map.Entry<String, String>> placements() {
        return history.successes(Place.class)
                .map(told -> Map.entry(told.request().key(), told.answer().order()))
                .distinct();
    }

    private Stream<Adjust> adjustments() {
        return history.successes(Adjust.class).map(Success::request).distinct();
    }

    private void offenders(String guarantee, String statement, Stream<?> offenders) {
        offenders
                .map(it -> new Finding(guarantee, statement, it.toString()))
                .distinct()
                .forEach(findings::add);
    }

    private static int units(Order order) {
        return order.lines().stream().mapToInt(Line::quantity).sum();
    }

    private static boolean leadsTo(String earlier, String later) {
        return earlier.equals(later) || LATER.getOrDefault(earlier, Set.of()).contains(later);
    }

    /** Pairs within a group whose answers clash, the second sent after the first was answered. */
    private static Stream<List<Exchange>> contradictions(
            Collection<List<Exchange>> groups, BiPredicate<Answer, Answer> clash) {
        List<List<Exchange>> pairs = new ArrayList<>();
        for (List<Exchange> group : groups) {
            for (Exchange first : group) {
                for (Exchange second : group) {
                    if (first.answeredAt() < second.sentAt()
                            && clash.test(first.answer(), second.answer())) {
                        pairs.add(List.of(first, second));
                    }
                }
            }
        }
        return pairs.stream();
    }

    private static <T> Stream<String> notOnce(Stream<T> promised, List<T> stored) {
        Map<T, Long> counts = stored.stream().collect(groupingBy(it -> it, counting()));
        return promised.filter(it -> counts.getOrDefault(it, 0L) != 1)
                .map(it -> it + " is stored " + counts.getOrDefault(it, 0L) + " times");
    }

    private static <T> Stream<List<T>> sharing(Stream<T> items, Function<T, Object> property) {
        return grouped(items, property).stream().filter(group -> group.size() > 1);
    }

    private static <T> Collection<List<T>> grouped(Stream<T> items, Function<T, Object> property) {
        return items.collect(groupingBy(property)).values();
    }
}
