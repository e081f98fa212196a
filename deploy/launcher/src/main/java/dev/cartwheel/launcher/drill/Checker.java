package dev.cartwheel.launcher.drill;

import static dev.cartwheel.launcher.drill.Findings.contradictions;
import static dev.cartwheel.launcher.drill.Findings.grouped;
import static dev.cartwheel.launcher.drill.Findings.notOnce;
import static dev.cartwheel.launcher.drill.Findings.sharing;
import static java.util.stream.Collectors.toMap;

import dev.cartwheel.launcher.audit.Audit.Finding;
import dev.cartwheel.launcher.drill.History.Adjust;
import dev.cartwheel.launcher.drill.History.Answer;
import dev.cartwheel.launcher.drill.History.Cancel;
import dev.cartwheel.launcher.drill.History.Exchange;
import dev.cartwheel.launcher.drill.History.Other;
import dev.cartwheel.launcher.drill.History.Pay;
import dev.cartwheel.launcher.drill.History.Place;
import dev.cartwheel.launcher.drill.History.Success;
import dev.cartwheel.launcher.drill.Stored.Order;
import dev.cartwheel.launcher.drill.Stored.Payment;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    private static final Set<String> SALE_REFUSALS =
            Set.of("sold-out", "limit-reached", "sale-not-open", "not-found");
    private static final Set<Integer> TRY_AGAIN = Set.of(429, 503, 504);

    private final History history;
    private final Stored stored;
    private final Map<String, Order> orders;
    private final Findings findings = new Findings();

    private Checker(History history, Stored stored) {
        this.history = history;
        this.stored = stored;
        this.orders = stored.orders().stream().collect(toMap(Order::id, order -> order));
    }

    static List<Finding> check(History history, Stored stored) {
        var checker = new Checker(history, stored);
        checker.acceptedOrdersLast();
        checker.repeatsHaveOneEffect();
        new StockChecker(history, stored, checker.findings).check();
        checker.moneyIsRemembered();
        checker.reportsAreStoredOnce();
        checker.idsDiffer();
        checker.ordersGoOn();
        checker.refusalsAreOrderly();
        return checker.findings.all();
    }

    private void acceptedOrdersLast() {
        findings.add(
                "G1",
                "an accepted order is stored as it was placed",
                history.successes(Place.class).filter(told -> !isStored(told)));
        findings.add(
                "G1",
                "an order reaches an outcome",
                stored.orders().stream().filter(order -> order.status().equals("PENDING")));
        List<Exchange> sightings =
                history.exchanges().stream().filter(it -> !it.answer().order().isEmpty()).toList();
        findings.add(
                "G1",
                "the stored status is the one told, or a later one",
                sightings.stream()
                        .filter(it -> orders.containsKey(it.answer().order()))
                        .filter(it -> !leadsTo(it.answer().word(), statusOf(it.answer().order()))));
        findings.add(
                "G1",
                "no client sees an order go back",
                contradictions(
                        grouped(sightings.stream(), it -> it.answer().order()),
                        (first, second) -> !leadsTo(first.word(), second.word())));
        findings.add(
                "G1",
                "a cancelled order has ended",
                history.successes(Cancel.class)
                        .filter(told ->
                                !Stored.FALLEN_THROUGH.contains(statusOf(told.request().order()))));
    }

    private void repeatsHaveOneEffect() {
        findings.add(
                "G2", "a key is answered with one order", sharing(placements(), Map.Entry::getKey));
        findings.add(
                "G2",
                "a repeat is answered as a replay",
                sharing(
                        history.successes(Place.class).filter(told -> !told.answer().replayed()),
                        Success::request));
        findings.add(
                "G2", "a key has one stored order", sharing(stored.orders().stream(), Order::key));
        Collection<List<Exchange>> attempts =
                grouped(
                        history.exchanges().stream().filter(it -> it.request() instanceof Place),
                        Exchange::request);
        findings.add(
                "G2",
                "the repeat of an accepted order is not refused",
                contradictions(
                        attempts,
                        (first, second) ->
                                first.isSuccess() && second.isRefusal() && !second.retryAfter()));
        Set<String> keys = Set.copyOf(stored.orders().stream().map(Order::key).toList());
        findings.add(
                "G2",
                "an order that was only ever refused is not stored",
                attempts.stream()
                        .filter(all -> all.stream().allMatch(it -> it.answer().isRefusal()))
                        .map(all -> (Place) all.getFirst().request())
                        .filter(place -> keys.contains(place.key())));
        findings.add(
                "G2",
                "an accepted adjustment is in the ledger once",
                notOnce(history.accepted(Adjust.class).stream(), stored.adjustments()));
    }

    private void moneyIsRemembered() {
        Map<Pay, String> outcomes =
                stored.payments().stream()
                        .collect(
                                toMap(
                                        it -> new Pay(it.order(), it.reference(), it.amount()),
                                        Payment::outcome));
        findings.add(
                "G6",
                "a payment that was taken is applied or owed back, in line with its answer",
                history.successes(Pay.class)
                        .filter(told ->
                                !isSettled(told, outcomes.getOrDefault(told.request(), "lost"))));
    }

    private void reportsAreStoredOnce() {
        findings.add(
                "G7",
                "an acknowledged report is stored once",
                notOnce(history.acknowledged().stream(), stored.reports()));
    }

    private void idsDiffer() {
        findings.add(
                "G8",
                "no two orders are told the same id",
                sharing(placements(), Map.Entry::getValue));
        findings.add(
                "G8",
                "no two lines have the same id",
                sharing(stored.lineIds().stream(), id -> id));
    }

    private void ordersGoOn() {
        findings.add(
                "G9",
                "ordinary orders go on without Redis, Kafka, Nacos or inventory-service",
                history.outages().stream()
                        .filter(it ->
                                !History.acceptsAnOrder(
                                        history.exchanges().stream(), it.from(), it.to())));
    }

    private void refusalsAreOrderly() {
        findings.add(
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

    private static boolean leadsTo(String earlier, String later) {
        return earlier.equals(later) || LATER.getOrDefault(earlier, Set.of()).contains(later);
    }
}
