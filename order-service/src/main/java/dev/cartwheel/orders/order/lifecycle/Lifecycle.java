package dev.cartwheel.orders.order.lifecycle;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.events.GeofenceEvent;
import dev.cartwheel.events.InventoryReply;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.Orders;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.store.Verdict;
import dev.cartwheel.web.TraceContext;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Applies a request's rule to an order, sharing the transaction with concurrent requests. */
@Component
public final class Lifecycle implements AutoCloseable {
    private final GroupCommit<Step<Object>, Verdict<Object>> committer;

    private final OrderChanges changes;

    Lifecycle(OrderChanges changes, OrderSettings settings) {
        this.changes = changes;
        this.committer = new GroupCommit<>("order-changes", settings.groupCommit(), changes::apply);
    }

    /**
     * @param rule may run more than once, each time on a fresh state
     * @throws Problem the rule's own refusal, or 404 if there is no such order
     */
    public <T> T change(
            long orderId, TraceContext trace, Class<T> result, Function<OrderState, T> rule) {
        return result.cast(committer.commit(new Step<>(orderId, trace, rule::apply)).orThrow());
    }

    /** For a rule that gives no result, and an order that the caller must be allowed to see. */
    public void change(Caller caller, long orderId, TraceContext trace, Consumer<OrderState> rule) {
        var _ =
                change(
                        orderId,
                        trace,
                        OrderState.class,
                        order -> {
                            Orders.requireVisible(caller, order.before().customer());
                            rule.accept(order);
                            return order;
                        });
    }

    /** Applies a poll of inventory-service's answers in one transaction. */
    public void answered(List<Envelope<InventoryReply>> replies) {
        List<Verdict<OrderState>> verdicts =
                changes.apply(
                        replies.stream()
                                .map(reply ->
                                        Step.of(
                                                reply.event().orderId(),
                                                reply.trace(),
                                                order -> order.answered(reply.event())))
                                .toList());
        // Stock held for an order that does not exist is something an operator must see.
        for (int i = 0; i < verdicts.size(); i++) {
            if (verdicts.get(i) instanceof Verdict.Refused<OrderState>) {
                throw new IllegalStateException(
                        "There is no order " + replies.get(i).event().orderId());
            }
        }
    }

    /**
     * Applies a poll of crossings in one transaction. A fence that is only named like an order's is
     * passed over.
     */
    public void entered(List<Envelope<GeofenceEvent>> crossings) {
        changes.apply(
                crossings.stream()
                        .map(crossing ->
                                Step.of(
                                        DestinationFence.orderOf(crossing.event()).orElseThrow(),
                                        crossing.trace(),
                                        order -> order.shipping().entered(crossing.event())))
                        .toList());
    }

    @Override
    public void close() {
        committer.close();
    }
}
