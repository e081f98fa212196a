package dev.cartwheel.orders.order;

import dev.cartwheel.orders.money.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A payment, or the refund of one, as the API shows it. */
public record PaymentView(
        String id,
        String orderId,
        String reference,
        Money amount,
        Payment.Outcome outcome,
        @Nullable String reason,
        Instant receivedAt,
        @Nullable Instant settledAt) {
    public static PaymentView of(Payment payment) {
        return new PaymentView(
                Long.toString(payment.id()),
                payment.orderRef(),
                payment.reference(),
                payment.money(),
                payment.outcome(),
                payment.reason(),
                payment.receivedAt(),
                payment.settledAt());
    }
}
