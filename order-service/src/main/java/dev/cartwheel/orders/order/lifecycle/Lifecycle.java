package dev.cartwheel.orders.order.lifecycle;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.Orders;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.store.Verdict;
import dev.cartwheel.web.TraceContext;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Applies a request's rule to an order, sharing the transaction with concurrent requests. */
@Component
public final class Lifecycle implements AutoCloseable {
    private final GroupCommit<Step<Object>, Verdict<Object>> committer;

    Lifecycle(OrderChanges changes, OrderSettings settings) {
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
        var unused =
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

    @Override
    public void close() {
        committer.close();
    }
}
