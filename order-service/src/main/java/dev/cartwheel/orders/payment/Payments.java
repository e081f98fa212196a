package dev.cartwheel.orders.payment;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.id.Snowflake;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.orders.order.Orders;
import dev.cartwheel.orders.order.Payment;
import dev.cartwheel.orders.order.PaymentMapper;
import dev.cartwheel.orders.order.lifecycle.Lifecycle;
import dev.cartwheel.store.Attempts;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.TraceContext;
import java.time.Clock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Records payments and refunds. Those of a known order go through its lifecycle; the rest stand
 * alone.
 */
@Component
final class Payments {
    private final Lifecycle lifecycle;
    private final PaymentMapper mapper;
    private final TransactionTemplate transactions;
    private final Outbox outbox;
    private final Snowflake ids;
    private final Clock clock;

    Payments(
            Lifecycle lifecycle,
            PaymentMapper mapper,
            TransactionTemplate transactions,
            Outbox outbox,
            Snowflake ids,
            Clock clock) {
        this.lifecycle = lifecycle;
        this.mapper = mapper;
        this.transactions = transactions;
        this.outbox = outbox;
        this.ids = ids;
        this.clock = clock;
    }

    /**
     * @param check may refuse, given the order's customer
     */
    Payment receive(PaymentRequest.Checked payment, TraceContext trace, Consumer<String> check) {
        long id = ids.nextId();
        return lifecycle.change(
                PathIds.parse(payment.orderRef(), "order"),
                trace,
                Payment.class,
                order -> {
                    check.accept(order.before().customer());
                    return order.receive(id, payment.reference(), payment.money());
                });
    }

    /** The provider has the money whether or not we know the order. */
    Payment receiveNotified(PaymentRequest.Checked payment, TraceContext trace) {
        try {
            return receive(payment, trace, _ -> {});
        } catch (Problem refusal) {
            if (refusal.status() != HttpStatus.NOT_FOUND.value()) {
                throw refusal;
            }
            return inTransaction(() ->
                    mapper.byReference(payment.orderRef(), payment.reference())
                            .map(earlier -> earlier.repeatedWith(payment.money()))
                            .orElseGet(() -> {
                                var stray =
                                        new Payment(
                                                ids.nextId(),
                                                payment.orderRef(),
                                                null,
                                                payment.reference(),
                                                payment.money().amount(),
                                                payment.money().currency(),
                                                Payment.Outcome.REFUND_DUE,
                                                "unknown-order",
                                                clock.instant(),
                                                null);
                                mapper.insert(stray);
                                return announce(stray, trace);
                            }));
        }
    }

    Payment settle(Caller caller, long refundId, TraceContext trace) {
        Payment refund =
                inTransaction(() -> {
                    Payment locked =
                            mapper.lockRefund(refundId)
                                    .filter(found ->
                                            found.orderId() != null || !caller.actsAsCustomer())
                                    .orElseThrow(() -> Problem.notFound("refund"));
                    if (locked.orderId() != null || !locked.isOwed()) {
                        return locked;
                    }
                    Payment settled = locked.settled(clock.instant());
                    mapper.save(settled);
                    return announce(settled, trace);
                });
        Long orderId = refund.orderId();
        return orderId == null
                ? refund
                : lifecycle.change(
                        orderId,
                        trace,
                        Payment.class,
                        order -> {
                            Orders.requireVisible(caller, order.before().customer());
                            return order.settleRefund(refund.reference());
                        });
    }

    private Payment announce(Payment payment, TraceContext trace) {
        outbox.add(payment.event().stream().map(event -> new Envelope<>(event, trace)).toList());
        return payment;
    }

    private Payment inTransaction(Supplier<Payment> work) {
        return Attempts.winningRaces(() -> requireNonNull(transactions.execute(_ -> work.get())));
    }
}
