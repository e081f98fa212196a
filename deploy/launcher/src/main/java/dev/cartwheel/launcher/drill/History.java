package dev.cartwheel.launcher.drill;

import dev.cartwheel.launcher.api.Api.Line;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What clients asked and were told. Times are milliseconds of the drill's monotonic clock.
 *
 * @param exchanges every attempt, answered or not
 * @param acknowledged the terminals' reports that were acknowledged
 * @param outages when something was down that ordinary orders must do without
 */
record History(List<Exchange> exchanges, Set<Report> acknowledged, List<Outage> outages) {
    sealed interface Request {}

    /**
     * @param key the Idempotency-Key, and also the order's reference, by which it is found again
     * @param sale empty for an ordinary order
     */
    record Place(String key, String customer, String sale, List<Line> lines) implements Request {}

    record Read(String order) implements Request {}

    record Cancel(String order) implements Request {}

    record Pay(String order, String reference, long amount) implements Request {}

    /**
     * @param key the Idempotency-Key, and also the adjustment's reason
     */
    record Adjust(String key, String sku, long delta) implements Request {}

    record Offer(String sale, int quantity, int limit) implements Request {}

    /** A request whose effect shows only in others: a SKU, a ticket, the end of a sale. */
    record Other(String path) implements Request {}

    /**
     * @param status HTTP's, or {@link #BROKEN} or {@link #TIMED_OUT}
     * @param order the id of the order in the reply, if any
     * @param word an order's status, a payment's outcome or a problem's code
     */
    record Answer(int status, String order, String word, boolean replayed, boolean retryAfter) {
        static final int BROKEN = 0;
        static final int TIMED_OUT = -1;

        boolean isSuccess() {
            return status / 100 == 2;
        }

        /** Whether the client may conclude that this attempt had no effect. */
        boolean isRefusal() {
            return status / 100 == 4;
        }
    }

    record Exchange(long sentAt, long answeredAt, Request request, Answer answer) {}

    record Report(String terminal, Instant time) {}

    record Outage(String what, long from, long to) {}

    /** A request of one type that succeeded. */
    record Success<R>(R request, Answer answer) {}

    <R extends Request> Stream<Success<R>> successes(Class<R> type) {
        return exchanges.stream()
                .filter(it -> type.isInstance(it.request()) && it.answer().isSuccess())
                .map(it -> new Success<>(type.cast(it.request()), it.answer()));
    }

    /** Each request of one type that succeeded, once however often it was sent. */
    <R extends Request> List<R> accepted(Class<R> type) {
        return successes(type).map(Success::request).distinct().toList();
    }

    /** Whether a new ordinary order was both sent and accepted in this time. */
    static boolean acceptsAnOrder(Stream<Exchange> exchanges, long from, long to) {
        return exchanges.anyMatch(it ->
                it.sentAt() >= from
                        && it.answeredAt() <= to
                        && it.answer().isSuccess()
                        && it.request() instanceof Place place
                        && place.sale().isEmpty()
                        && !it.answer().replayed());
    }
}
