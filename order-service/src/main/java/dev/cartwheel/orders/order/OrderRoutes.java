package dev.cartwheel.orders.order;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.messaging.wakeup.Notifier;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.web.IdempotencyKey;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.Prefer;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.TraceContext;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(OrderRoutes.PATH)
@Access(Role.CUSTOMER)
@Tag(name = "Orders")
final class OrderRoutes {
    static final String PATH = "/api/v1/orders";

    private final Checkout checkout;
    private final Orders orders;
    private final Notifier<Order> outcomes;

    OrderRoutes(Checkout checkout, Orders orders, Notifier<Order> outcomes) {
        this.checkout = checkout;
        this.orders = orders;
        this.outcomes = outcomes;
    }

    /**
     * {@code produces} refuses a client that would not accept the reply before anything is stored.
     */
    @PostMapping(produces = MediaType.APPLICATION_JSON_VALUE)
    @Operation(
            summary = "Place an order",
            description =
                    "It is on disk when this answers, and PENDING until its stock is reserved or found short.")
    @ApiResponse(
            responseCode = "201",
            description = "Accepted, now or by an earlier request with this key")
    ResponseEntity<OrderView> placeOrder(
            Caller caller,
            IdempotencyKey key,
            Prefer prefer,
            TraceContext trace,
            @RequestBody OrderRequest body) {
        Idempotent<Order> placed = checkout.place(caller, key, body, trace);
        OrderView order = viewAfterWaiting(placed.value(), prefer);
        return placed.reply(
                ResponseEntity.status(HttpStatus.CREATED)
                        .header(HttpHeaders.LOCATION, PATH + "/" + order.id()),
                order);
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read an order")
    OrderView getOrder(Caller caller, @PathVariable String id, Prefer prefer) {
        Order order =
                orders.find(PathIds.parse(id, "order"))
                        .filter(
                                found ->
                                        !caller.actsAsCustomer()
                                                || found.head().customer().equals(caller.actor()))
                        .orElseThrow(() -> Problem.notFound("order"));
        return viewAfterWaiting(order, prefer);
    }

    @GetMapping
    @Operation(
            summary = "List orders",
            description =
                    "Newest first, or with updatedSince, oldest change first. A customer sees only their own.")
    Page<OrderView> listOrders(
            Caller caller,
            @RequestParam(required = false) @Nullable String customer,
            @RequestParam(required = false) @Nullable Status status,
            @RequestParam(required = false) @Nullable String reference,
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
                        updatedSince);
        return orders.list(filter, page).map(OrderView::of);
    }

    private OrderView viewAfterWaiting(Order order, Prefer prefer) {
        boolean pending = order.head().status() == Status.PENDING;
        return OrderView.of(
                pending
                        ? outcomes.await(order.head().id(), prefer.waitFor()).orElse(order)
                        : order);
    }
}
