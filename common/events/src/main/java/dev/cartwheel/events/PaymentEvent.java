package dev.cartwheel.events;

import org.jspecify.annotations.Nullable;

/**
 * Money was taken for an order, became owed back, or was paid back.
 *
 * @param orderId as the payment named it, which may be no order of ours
 * @param id of the payment, and of its refund
 * @param reason why it is owed back
 */
public record PaymentEvent(
        String id,
        String orderId,
        Change change,
        String reference,
        Amount amount,
        @Nullable String reason)
        implements Event {
    public enum Change {
        COMPLETED("payment.completed"),
        REFUND_REQUESTED("refund.requested"),
        REFUND_SETTLED("refund.settled");

        private final String typeName;

        Change(String typeName) {
            this.typeName = typeName;
        }
    }

    /** In minor units. */
    public record Amount(long amount, String currency) {}

    @Override
    public EventType<PaymentEvent> type() {
        return new EventType<>(TopicNames.ORDER_EVENTS, change.typeName, 1, PaymentEvent.class);
    }

    @Override
    public String key() {
        return orderId;
    }
}
