package dev.cartwheel.orders.order;

import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.annotation.SentinelResource;
import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.Prefer;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.InDatum;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(OrderView.PATH)
@Access(Role.CUSTOMER)
@Tag(name = "Orders")
final class OrderRoutes {
    private final Orders orders;
    private final OrderWatch watch;

    OrderRoutes(Orders orders, OrderWatch watch) {
        this.orders = orders;
        this.watch = watch;
    }

    @InDatum
    @GetMapping("/{id}")
    @Operation(
            summary = "Read an order",
            description = "With `Accept: text/event-stream`, the order again at each change.")
    @SentinelResource(value = "read-order", entryType = EntryType.IN)
    OrderView getOrder(Caller caller, @PathVariable String id, Prefer prefer) {
        return OrderView.of(
                watch.afterPending(orders.get(caller, PathIds.parse(id, "order")), prefer));
    }

    @InDatum
    @GetMapping
    @Operation(
            summary = "List orders",
            description =
                    "Newest first, or with updatedSince, oldest change first. A customer sees only their own."
                            + " Changes can commit out of order, so start each reconciliation a minute before the last one began.")
    Page<OrderView> listOrders(
            Caller caller,
            @RequestParam(required = false) @Nullable String customer,
            @RequestParam(required = false) @Nullable Status status,
            @RequestParam(required = false) @Nullable String reference,
            @RequestParam(required = false) @Nullable String sale,
            @RequestParam(required = false) @Nullable Instant updatedSince,
            PageRequest page) {
        if (caller.actsAsCustomer() && customer != null && !customer.equals(caller.actor())) {
            return new Page<>(List.of(), null);
        }
        var filter =
                new OrderFilter(
                        caller.actsAsCustomer() ? caller.actor() : customer,
                        status,
                        reference,
                        sale,
                        updatedSince);
        return orders.list(filter, page).map(OrderView::of);
    }
}
