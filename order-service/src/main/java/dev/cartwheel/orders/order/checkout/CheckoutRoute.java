package dev.cartwheel.orders.order.checkout;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.orders.order.Order;
import dev.cartwheel.orders.order.OrderView;
import dev.cartwheel.orders.order.OrderWatch;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.web.IdempotencyKey;
import dev.cartwheel.web.Prefer;
import dev.cartwheel.web.TraceContext;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Orders")
final class CheckoutRoute {
    private final Checkout checkout;
    private final OrderWatch watch;

    CheckoutRoute(Checkout checkout, OrderWatch watch) {
        this.checkout = checkout;
        this.watch = watch;
    }

    /**
     * {@code produces} refuses a client that would not accept the reply before anything is stored.
     */
    @PostMapping(path = OrderView.PATH, produces = MediaType.APPLICATION_JSON_VALUE)
    @Access(Role.CUSTOMER)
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
        OrderView order = OrderView.of(watch.afterPending(placed.value(), prefer));
        return placed.reply(
                ResponseEntity.status(HttpStatus.CREATED)
                        .header(HttpHeaders.LOCATION, OrderView.PATH + "/" + order.id()),
                order);
    }
}
