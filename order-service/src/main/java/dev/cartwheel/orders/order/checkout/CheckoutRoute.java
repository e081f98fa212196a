package dev.cartwheel.orders.order.checkout;

import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.annotation.SentinelResource;
import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.orders.catalog.Catalog;
import dev.cartwheel.orders.catalog.Sku;
import dev.cartwheel.orders.order.Order;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.OrderView;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.store.RequestKey;
import dev.cartwheel.traffic.servlet.Hot;
import dev.cartwheel.web.IdempotencyKey;
import dev.cartwheel.web.Prefer;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.TraceContext;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Orders")
final class CheckoutRoute {
    private final OrderDesk desk;
    private final Catalog catalog;
    private final OrderSettings settings;

    CheckoutRoute(OrderDesk desk, Catalog catalog, OrderSettings settings) {
        this.desk = desk;
        this.catalog = catalog;
        this.settings = settings;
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
    @SentinelResource(value = "place-order", entryType = EntryType.IN)
    ResponseEntity<OrderView> placeOrder(
            Caller caller,
            IdempotencyKey key,
            Prefer prefer,
            TraceContext trace,
            @Hot @RequestBody OrderRequest body) {
        Idempotent<Order> placed =
                desk.place(
                        caller,
                        RequestKey.of(key, "/orders", body),
                        trace,
                        () -> price(body.check(settings, caller.role().includes(Role.SERVICE))));
        return desk.reply(placed, prefer);
    }

    private Draft price(Basket basket) {
        List<String> skus = basket.skus();
        Map<String, Sku> cached = catalog.find(skus);
        try {
            return basket.price(cached);
        } catch (Problem perhapsStale) {
            return basket.price(catalog.findFresh(skus));
        }
    }
}
