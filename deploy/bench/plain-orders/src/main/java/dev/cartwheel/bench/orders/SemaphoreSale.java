package dev.cartwheel.bench.orders;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.orders.money.Money;
import dev.cartwheel.orders.order.Charges;
import dev.cartwheel.orders.order.OrderView;
import dev.cartwheel.orders.order.ShipTo;
import dev.cartwheel.orders.order.checkout.Draft;
import dev.cartwheel.orders.order.checkout.OrderDesk;
import dev.cartwheel.store.RequestKey;
import dev.cartwheel.web.IdempotencyKey;
import dev.cartwheel.web.Prefer;
import dev.cartwheel.web.SalePage;
import dev.cartwheel.web.TraceContext;
import dev.cartwheel.web.servlet.Access;
import java.util.List;
import org.redisson.api.RSemaphore;
import org.redisson.api.RedissonClient;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/**
 * The classic flash sale: every request tries a Redisson semaphore, and whoever gets a permit
 * places an order. It has no tickets and no limit for a customer, which only saves it work.
 */
@RestController
@RequestMapping(path = "/api/v1/sales/{id}", params = "semaphore")
final class SemaphoreSale {
    private static final Money PRICE = new Money(9900, "CNY");
    private static final int PAY_WITHIN_SECONDS = 86_400;

    private final RedissonClient redis;
    private final OrderDesk desk;

    record Purchase(int quantity, ShipTo shipTo) {}

    SemaphoreSale(RedissonClient redis, OrderDesk desk) {
        this.redis = redis;
        this.desk = desk;
    }

    @PutMapping
    @Access(Role.OPERATOR)
    boolean open(@PathVariable String id, @RequestParam("semaphore") int units) {
        return units(id).trySetPermits(units);
    }

    @PostMapping("/orders")
    @Access(Role.CUSTOMER)
    ResponseEntity<OrderView> buy(
            Caller caller,
            @PathVariable String id,
            IdempotencyKey key,
            Prefer prefer,
            TraceContext trace,
            @RequestBody Purchase body) {
        if (!units(id).tryAcquire(body.quantity())) {
            throw SalePage.soldOutProblem();
        }
        var draft =
                new Draft(
                        List.of(new Draft.Priced(0, "PHONE", body.quantity(), PRICE.amount())),
                        new Charges(List.of()),
                        new Money(PRICE.amount() * body.quantity(), PRICE.currency()),
                        body.shipTo(),
                        null,
                        PAY_WITHIN_SECONDS,
                        null,
                        List.of());
        boolean sold = false;
        try {
            var placed = desk.place(caller, RequestKey.of(key, id, body), trace, () -> draft);
            sold = true;
            return desk.reply(placed, prefer);
        } finally {
            if (!sold) {
                units(id).release(body.quantity());
            }
        }
    }

    private RSemaphore units(String sale) {
        return redis.getSemaphore("semaphore-sale:" + sale);
    }
}
