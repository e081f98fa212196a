package dev.cartwheel.launcher.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Stock;
import dev.cartwheel.launcher.audit.Audit.Finding;
import dev.cartwheel.launcher.drill.History.Adjust;
import dev.cartwheel.launcher.drill.History.Answer;
import dev.cartwheel.launcher.drill.History.Cancel;
import dev.cartwheel.launcher.drill.History.Exchange;
import dev.cartwheel.launcher.drill.History.Offer;
import dev.cartwheel.launcher.drill.History.Outage;
import dev.cartwheel.launcher.drill.History.Pay;
import dev.cartwheel.launcher.drill.History.Place;
import dev.cartwheel.launcher.drill.History.Read;
import dev.cartwheel.launcher.drill.History.Report;
import dev.cartwheel.launcher.drill.History.Request;
import dev.cartwheel.launcher.drill.Stored.Movement;
import dev.cartwheel.launcher.drill.Stored.Order;
import dev.cartwheel.launcher.drill.Stored.Payment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test spoils a sound history, or its stored data, in one way. */
class CheckerTest {
    private static final List<Line> LINES = List.of(new Line("tea", 1));
    private static final Place ORDER = new Place("k1", "ann", "", LINES);
    private static final Place PURCHASE = new Place("k2", "bob", "spring", LINES);
    private static final Place LOSER = new Place("k3", "cat", "spring", LINES);
    private static final Pay PAY = new Pay("1", "p", 100);
    private static final Adjust DELIVERY = new Adjust("a", "tea", 10);
    private static final Report REPORT = new Report("17", Instant.EPOCH);

    private final List<Exchange> exchanges = new ArrayList<>();
    private final List<Outage> outages = listOf(new Outage("kafka", 0, 1000));
    private final List<Order> orders =
            listOf(stored("1", ORDER, "PAID"), stored("2", PURCHASE, "RESERVED"));
    private final List<Long> lineIds = listOf(11L);
    private final List<Payment> payments = listOf(new Payment("1", "p", 100, "APPLIED"));
    private final List<Adjust> adjustments = listOf(DELIVERY);
    private final List<Movement> movements =
            listOf(new Movement("1", "tea", "RESERVED"), new Movement("1", "tea", "SOLD"));
    private final List<Report> reports = listOf(REPORT);
    private final List<String> deadLetters = new ArrayList<>();
    private Stock stock = new Stock("tea", 8, 0, 1, 1);

    @BeforeEach
    void playASoundHistory() {
        told(DELIVERY, success("", ""));
        told(DELIVERY, replay("", ""));
        told(new Offer("spring", 2, 1), success("", "PREPARING"));
        told(ORDER, problem(Answer.BROKEN, "", false));
        told(ORDER, problem(503, "store-unavailable", true));
        told(ORDER, success("1", "PENDING"));
        told(PAY, success("", "HELD"));
        told(ORDER, problem(429, "too-many-requests", true));
        told(ORDER, replay("1", "PAID"));
        told(PURCHASE, success("2", "PENDING"));
        told(LOSER, problem(409, "sold-out", false));
    }

    @Test
    void aSoundHistoryPasses() {
        assertThat(findings()).isEmpty();
    }

    @Test
    void answersThatOverlapMayComeInEitherOrder() {
        exchanges.add(new Exchange(0, 1000, new Read("1"), success("1", "RESERVED")));
        assertThat(findings()).isEmpty();
    }

    @Test
    void anAttemptWithNoAnswerMayHaveBeenStored() {
        told(LOSER, problem(Answer.BROKEN, "", false));
        orders.add(stored("3", LOSER, "RESERVED"));
        assertThat(findings()).isEmpty();
    }

    @Test
    void anAcceptedOrderIsLost() {
        orders.removeLast();
        assertOnly("G1", "is stored as it was placed");
    }

    @Test
    void anOrderIsStoredWithOtherLines() {
        orders.set(0, new Order("1", "k1", "ann", "", "PAID", List.of()));
        assertOnly("G1", "is stored as it was placed");
    }

    @Test
    void anOrderStaysPending() {
        orders.set(1, stored("2", PURCHASE, "PENDING"));
        assertOnly("G1", "reaches an outcome");
    }

    @Test
    void aStatusThatWasToldIsRolledBack() {
        told(new Read("2"), success("2", "PAID"));
        assertOnly("G1", "the one told, or a later one");
    }

    @Test
    void aClientReadsAStaleStatus() {
        told(new Read("1"), success("1", "RESERVED"));
        assertOnly("G1", "go back");
    }

    @Test
    void aCancellationHasNoEffect() {
        told(new Cancel("2"), success("2", "RESERVED"));
        assertOnly("G1", "a cancelled order has ended");
    }

    @Test
    void aRepeatMakesASecondOrder() {
        told(ORDER, success("3", "PENDING"));
        orders.add(stored("3", ORDER, "RESERVED"));
        assertThat(findings())
                .map(Finding::statement)
                .containsExactly(
                        "a key is answered with one order",
                        "a repeat is answered as a replay",
                        "a key has one stored order");
    }

    @Test
    void anUnansweredAttemptMakesASecondOrder() {
        orders.add(stored("3", ORDER, "RESERVED"));
        assertOnly("G2", "one stored order");
    }

    @Test
    void aWinnersRepeatIsRefused() {
        told(PURCHASE, problem(409, "sold-out", false));
        assertOnly("G2", "is not refused");
    }

    @Test
    void aRefusedOrderIsStored() {
        orders.add(stored("3", LOSER, "RESERVED"));
        assertOnly("G2", "only ever refused");
    }

    @Test
    void anAdjustmentIsBookedTwice() {
        adjustments.add(DELIVERY);
        assertOnly("G2", "in the ledger once");
    }

    @Test
    void aUnitVanishesOrIsOversold() {
        stock = new Stock("tea", 7, 0, 1, 1);
        assertOnly("G3", "add up");
        stock = new Stock("tea", -1, 0, 10, 1);
        assertOnly("G3", "add up");
    }

    @Test
    void aSaleSellsTooManyButMayResellWhatWasCancelled() {
        orders.add(stored("3", new Place("k4", "dan", "spring", LINES), "RESERVED"));
        orders.add(stored("4", new Place("k5", "eve", "spring", LINES), "CANCELLED"));
        assertThat(findings()).isEmpty();
        orders.add(stored("5", new Place("k6", "fay", "spring", LINES), "RESERVED"));
        assertOnly("G4", "quantity");
    }

    @Test
    void aCustomerWinsTwice() {
        orders.add(stored("3", new Place("k4", "bob", "spring", LINES), "RESERVED"));
        assertOnly("G4", "limit");
    }

    @Test
    void aWinnerIsRejected() {
        orders.set(1, stored("2", PURCHASE, "REJECTED"));
        assertOnly("G4", "never rejected");
    }

    @Test
    void aUnitIsStranded() {
        stock = new Stock("tea", 7, 1, 1, 1);
        assertOnly("G4", "earmarked");
    }

    @Test
    void anEventIsAppliedTwice() {
        movements.add(movements.getFirst());
        assertOnly("G5", "once");
    }

    @Test
    void aRecordIsDeadLettered() {
        deadLetters.add("9 from order-events");
        assertOnly("G5", "dead-letters");
    }

    @Test
    void aPaymentIsHeldForEverChangedOrLost() {
        payments.set(0, new Payment("1", "p", 100, "HELD"));
        assertOnly("G6", "applied or owed back");
        payments.set(0, new Payment("1", "p", 99, "APPLIED"));
        assertOnly("G6", "applied or owed back");
        payments.clear();
        assertOnly("G6", "applied or owed back");
    }

    @Test
    void anAppliedPaymentIsOwedBackOnlyIfItsOrderIsCancelled() {
        told(PAY, success("", "APPLIED"));
        payments.set(0, new Payment("1", "p", 100, "REFUND_DUE"));
        assertOnly("G6", "applied or owed back");
        orders.set(0, stored("1", ORDER, "CANCELLED"));
        assertThat(findings()).isEmpty();
    }

    @Test
    void moneyIsKeptForACancelledOrder() {
        orders.set(0, stored("1", ORDER, "CANCELLED"));
        assertOnly("G6", "applied or owed back");
    }

    @Test
    void aReportIsStoredTwiceOrLost() {
        reports.add(REPORT);
        assertOnly("G7", "stored once");
        reports.clear();
        assertOnly("G7", "stored once");
    }

    @Test
    void anOrdersIdRepeats() {
        told(new Place("k4", "dan", "", LINES), success("2", "PENDING"));
        assertThat(findings()).map(Finding::guarantee).contains("G8");
    }

    @Test
    void aLinesIdRepeats() {
        lineIds.add(11L);
        assertOnly("G8", "lines");
    }

    @Test
    void onlyReplaysAreAnsweredDuringAnOutage() {
        outages.add(new Outage("redis", 10L * exchanges.size(), 1000));
        told(ORDER, replay("1", "PAID"));
        assertOnly("G9", "go on");
    }

    @Test
    void aRequestHangsFailsOrIsNotToldWhenToReturn() {
        for (Answer bad :
                List.of(
                        problem(Answer.TIMED_OUT, "", false),
                        problem(500, "internal-error", false),
                        problem(503, "overloaded", false),
                        problem(404, "not-found", false))) {
            told(new Read("1"), bad);
            assertOnly("G10", "try again");
            exchanges.removeLast();
        }
    }

    private void assertOnly(String guarantee, String partOfStatement) {
        assertThat(findings())
                .isNotEmpty()
                .allMatch(it ->
                        it.guarantee().equals(guarantee)
                                && it.statement().contains(partOfStatement));
    }

    private List<Finding> findings() {
        return Checker.check(
                new History(exchanges, Set.of(REPORT), outages),
                new Stored(
                        orders,
                        lineIds,
                        payments,
                        adjustments,
                        movements,
                        List.of(stock),
                        reports,
                        deadLetters));
    }

    /** After every earlier exchange has ended. */
    private void told(Request request, Answer answer) {
        long now = 10L * exchanges.size();
        exchanges.add(new Exchange(now, now + 5, request, answer));
    }

    private static Answer success(String order, String word) {
        return new Answer(200, order, word, false, false);
    }

    private static Answer replay(String order, String word) {
        return new Answer(200, order, word, true, false);
    }

    private static Answer problem(int status, String code, boolean retryAfter) {
        return new Answer(status, "", code, false, retryAfter);
    }

    private static Order stored(String id, Place place, String status) {
        return new Order(id, place.key(), place.customer(), place.sale(), status, place.lines());
    }

    private static <T> List<T> listOf(T only) {
        return new ArrayList<>(List.of(only));
    }

    private static <T> List<T> listOf(T first, T second) {
        return new ArrayList<>(List.of(first, second));
    }
}
