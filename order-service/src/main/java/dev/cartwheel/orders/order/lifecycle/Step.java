package dev.cartwheel.orders.order.lifecycle;

import dev.cartwheel.web.TraceContext;
import java.util.function.Consumer;
import java.util.function.Function;

/** A rule to apply to one order, and the trace that the resulting events continue. */
record Step<T>(long orderId, TraceContext trace, Function<OrderState, T> rule) {
    /** For a rule that gives no result. */
    static Step<OrderState> of(long orderId, TraceContext trace, Consumer<OrderState> rule) {
        return new Step<>(
                orderId,
                trace,
                order -> {
                    rule.accept(order);
                    return order;
                });
    }
}
