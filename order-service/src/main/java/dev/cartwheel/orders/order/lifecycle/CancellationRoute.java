package dev.cartwheel.orders.order.lifecycle;

import com.alibaba.csp.sentinel.annotation.SentinelResource;
import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.orders.order.OrderView;
import dev.cartwheel.orders.order.Orders;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.TraceContext;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Orders")
final class CancellationRoute {
    private final Lifecycle lifecycle;
    private final Orders orders;

    CancellationRoute(Lifecycle lifecycle, Orders orders) {
        this.lifecycle = lifecycle;
        this.orders = orders;
    }

    @PostMapping(
            path = OrderView.PATH + "/{id}/cancellation",
            produces = MediaType.APPLICATION_JSON_VALUE)
    @Access(Role.CUSTOMER)
    @Operation(
            summary = "Cancel an order",
            description = "Its stock returns, and any payment becomes a refund due. Repeatable.")
    @SentinelResource("cancel-order")
    OrderView cancelOrder(Caller caller, @PathVariable String id, TraceContext trace) {
        long orderId = PathIds.parse(id, "order");
        lifecycle.change(
                caller,
                orderId,
                trace,
                order ->
                        order.cancel(
                                caller.actsAsCustomer()
                                        ? "cancelled-by-customer"
                                        : "cancelled-by-shop"));
        return OrderView.of(orders.get(caller, orderId));
    }
}
