package dev.cartwheel.orders.order;

import dev.cartwheel.events.PaymentEvent;
import dev.cartwheel.orders.money.Money;
import dev.cartwheel.web.Problem;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Money that a payment provider took. It is stored whatever state its order is in.
 *
 * @param orderRef the order id as the payment gave it
 * @param orderId null if that is no order of ours
 * @param reason why it is owed back
 * @param settledAt when it was paid back
 */
public record Payment(
        long id,
        String orderRef,
        @Nullable Long orderId,
        String reference,
        long amount,
        String currency,
        Outcome outcome,
        @Nullable String reason,
        Instant receivedAt,
        @Nullable Instant settledAt) {

    public enum Outcome {
        /** Its order is still PENDING. */
        HELD,
        APPLIED,
        REFUND_DUE
    }

    public Money money() {
        return new Money(amount, currency);
    }

    public boolean isOwed() {
        return outcome == Outcome.REFUND_DUE && settledAt == null;
    }

    public Payment applied() {
        return with(Outcome.APPLIED, null, null);
    }

    public Payment owedBack(String why) {
        return with(Outcome.REFUND_DUE, why, null);
    }

    public Payment settled(Instant at) {
        return with(outcome, reason, at);
    }

    private Payment with(Outcome next, @Nullable String why, @Nullable Instant settled) {
        return new Payment(
                id, orderRef, orderId, reference, amount, currency, next, why, receivedAt, settled);
    }

    /** This payment, for a request that repeats its reference. */
    public Payment repeatedWith(Money again) {
        if (!money().equals(again)) {
            throw Problem.ofField(
                    422,
                    "payment-reference-reused",
                    "reference",
                    "was already used for a payment of " + amount + " " + currency);
        }
        return this;
    }

    /** The event that announces its present state. A held payment has none yet. */
    public Optional<PaymentEvent> event() {
        PaymentEvent.Change change =
                switch (outcome) {
                    case HELD -> null;
                    case APPLIED -> PaymentEvent.Change.COMPLETED;
                    case REFUND_DUE ->
                            settledAt == null
                                    ? PaymentEvent.Change.REFUND_REQUESTED
                                    : PaymentEvent.Change.REFUND_SETTLED;
                };
        return Optional.ofNullable(change)
                .map(what ->
                        new PaymentEvent(
                                Long.toString(id),
                                orderRef,
                                what,
                                reference,
                                new PaymentEvent.Amount(amount, currency),
                                reason));
    }
}
