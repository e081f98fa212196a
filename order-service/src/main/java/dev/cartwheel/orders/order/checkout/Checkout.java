package dev.cartwheel.orders.order.checkout;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.id.Snowflake;
import dev.cartwheel.messaging.outbox.Backlog;
import dev.cartwheel.orders.catalog.Catalog;
import dev.cartwheel.orders.catalog.Sku;
import dev.cartwheel.orders.ids.LineIds;
import dev.cartwheel.orders.order.Line;
import dev.cartwheel.orders.order.Order;
import dev.cartwheel.orders.order.OrderHead;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.Orders;
import dev.cartwheel.orders.order.Status;
import dev.cartwheel.orders.order.Timeline;
import dev.cartwheel.orders.quota.Claim;
import dev.cartwheel.store.Committer;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.store.RequestKey;
import dev.cartwheel.store.Verdict;
import dev.cartwheel.web.IdempotencyKey;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.TraceContext;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Turns a request into a stored order, once for each Idempotency-Key. */
@Component
final class Checkout {
    private final Catalog catalog;
    private final Committer<Placement, Verdict<Idempotent<Order>>> committer;
    private final Orders orders;
    private final Backlog backlog;
    private final OrderSettings settings;
    private final Snowflake ids;
    private final LineIds lineIds;
    private final Clock clock;

    Checkout(
            Catalog catalog,
            Committer<Placement, Verdict<Idempotent<Order>>> committer,
            Orders orders,
            Backlog backlog,
            OrderSettings settings,
            Snowflake ids,
            LineIds lineIds,
            Clock clock) {
        this.catalog = catalog;
        this.committer = committer;
        this.orders = orders;
        this.backlog = backlog;
        this.settings = settings;
        this.ids = ids;
        this.lineIds = lineIds;
        this.clock = clock;
    }

    Idempotent<Order> place(
            Caller caller,
            IdempotencyKey idempotencyKey,
            OrderRequest request,
            TraceContext trace) {
        RequestKey key = RequestKey.of(idempotencyKey, "/orders", request);
        Idempotent<Order> placed = accept(caller, key, request, trace);
        key.requireSameAs(placed.value().head().fingerprint());
        return placed;
    }

    private Idempotent<Order> accept(
            Caller caller, RequestKey key, OrderRequest request, TraceContext trace) {
        try {
            Basket basket = request.check(settings, caller.role().includes(Role.SERVICE));
            backlog.requireRoom();
            Order order = newOrder(caller.actor(), key, basket, quote(basket));
            return committer
                    .commit(new Placement(order, List.of(unpaidClaim(caller)), trace))
                    .orThrow();
        } catch (Problem refusal) {
            if (GroupCommit.isUnavailable(refusal)) {
                throw refusal;
            }
            // Prices and limits may have changed since this request was first accepted.
            return new Idempotent<>(
                    orders.findByKeyAwaitingCommit(key.key()).orElseThrow(() -> refusal), true);
        }
    }

    /** A back end ordering as itself is counted but not capped. */
    private Claim unpaidClaim(Caller caller) {
        return new Claim(
                OrderHead.unpaidQuotaOf(caller.actor()),
                1,
                caller.actsAsCustomer() ? settings.maxUnpaid() : Long.MAX_VALUE,
                () ->
                        new Problem(
                                409,
                                "too-many-unpaid-orders",
                                "A customer may have "
                                        + settings.maxUnpaid()
                                        + " unpaid orders; pay or cancel one first"));
    }

    private Basket.Quote quote(Basket basket) {
        List<String> skus = basket.skus();
        Map<String, Sku> cached = catalog.find(skus);
        try {
            return basket.quote(cached);
        } catch (Problem perhapsStale) {
            return basket.quote(catalog.findFresh(skus));
        }
    }

    private Order newOrder(String customer, RequestKey key, Basket basket, Basket.Quote quote) {
        long id = ids.nextId();
        Instant now = clock.instant();
        List<Line> lines =
                basket.items().stream()
                        .map(
                                item ->
                                        new Line(
                                                id,
                                                item.position(),
                                                lineIds.next(),
                                                item.sku(),
                                                item.quantity(),
                                                quote.unitAmountOf(item.sku())))
                        .toList();
        var head =
                new OrderHead(
                        id,
                        key.key(),
                        key.fingerprint(),
                        customer,
                        Status.PENDING,
                        null,
                        quote.total().amount(),
                        quote.total().currency(),
                        basket.charges(),
                        basket.shipTo(),
                        basket.reference(),
                        basket.payWithinSeconds(),
                        null,
                        new Timeline(List.of(new Timeline.Step(Status.PENDING, now))),
                        false,
                        1,
                        now,
                        now);
        return new Order(head, lines, List.of());
    }
}
