package dev.cartwheel.orders.order.checkout;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.id.Snowflake;
import dev.cartwheel.messaging.outbox.Backlog;
import dev.cartwheel.orders.ids.LineIds;
import dev.cartwheel.orders.order.Line;
import dev.cartwheel.orders.order.Order;
import dev.cartwheel.orders.order.OrderHead;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.OrderView;
import dev.cartwheel.orders.order.OrderWatch;
import dev.cartwheel.orders.order.Orders;
import dev.cartwheel.orders.order.Status;
import dev.cartwheel.orders.order.Timeline;
import dev.cartwheel.orders.quota.Claim;
import dev.cartwheel.orders.quota.QuotaNames;
import dev.cartwheel.store.Committer;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.store.RequestKey;
import dev.cartwheel.store.Verdict;
import dev.cartwheel.web.Prefer;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.TraceContext;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Stores an order once for each Idempotency-Key, and recognises a repeat before any refusal. */
@Component
public final class OrderDesk implements AutoCloseable {
    private final Committer<Placement, Verdict<Idempotent<Order>>> orderCommitter;
    private final Committer<Placement, Verdict<Idempotent<Order>>> saleCommitter;
    private final GroupCommit<String, Optional<Order>> lookUps;
    private final OrderWatch watch;
    private final Backlog backlog;
    private final OrderSettings settings;
    private final Snowflake ids;
    private final LineIds lineIds;
    private final Clock clock;

    OrderDesk(
            Committer<Placement, Verdict<Idempotent<Order>>> orderCommitter,
            Committer<Placement, Verdict<Idempotent<Order>>> saleCommitter,
            Orders orders,
            OrderWatch watch,
            Backlog backlog,
            OrderSettings settings,
            Snowflake ids,
            LineIds lineIds,
            Clock clock) {
        this.orderCommitter = orderCommitter;
        this.saleCommitter = saleCommitter;
        // Refusals come in crowds when a sale sells out, so they share their look-ups.
        this.lookUps =
                new GroupCommit<>(
                        "order-look-ups", settings.groupCommit(), orders::findByKeysAwaitingCommit);
        this.watch = watch;
        this.backlog = backlog;
        this.settings = settings;
        this.ids = ids;
        this.lineIds = lineIds;
        this.clock = clock;
    }

    /**
     * @param draft checks and prices the request, and may refuse it
     */
    public Idempotent<Order> place(
            Caller caller, RequestKey key, TraceContext trace, Supplier<Draft> draft) {
        Idempotent<Order> placed;
        try {
            backlog.requireRoom();
            Draft checked = draft.get();
            var committer = checked.saleId() == null ? orderCommitter : saleCommitter;
            placed = committer.commit(placement(caller, key, checked, trace)).orThrow();
        } catch (Problem refusal) {
            if (GroupCommit.isUnavailable(refusal)) {
                throw refusal;
            }
            // Prices, limits and stock may have changed since this request was first accepted.
            placed = new Idempotent<>(lookUps.commit(key.key()).orElseThrow(() -> refusal), true);
        }
        key.requireSameAs(placed.value().head().fingerprint());
        return placed;
    }

    public ResponseEntity<OrderView> reply(Idempotent<Order> placed, Prefer prefer) {
        OrderView order = OrderView.of(watch.afterPending(placed.value(), prefer));
        return placed.reply(
                ResponseEntity.status(HttpStatus.CREATED)
                        .header(HttpHeaders.LOCATION, OrderView.PATH + "/" + order.id()),
                order);
    }

    @Override
    public void close() {
        lookUps.close();
    }

    private Placement placement(Caller caller, RequestKey key, Draft draft, TraceContext trace) {
        long id = ids.nextId();
        Instant now = clock.instant();
        List<Line> lines =
                draft.items().stream()
                        .map(item ->
                                new Line(
                                        id,
                                        item.position(),
                                        lineIds.next(),
                                        item.sku(),
                                        item.quantity(),
                                        item.unitAmount()))
                        .toList();
        var head =
                new OrderHead(
                        id,
                        key.key(),
                        key.fingerprint(),
                        caller.actor(),
                        Status.PENDING,
                        null,
                        draft.total().amount(),
                        draft.total().currency(),
                        draft.charges(),
                        draft.shipTo(),
                        draft.reference(),
                        draft.saleId(),
                        draft.payWithinSeconds(),
                        null,
                        new Timeline(List.of(new Timeline.Step(Status.PENDING, now))),
                        false,
                        null,
                        1,
                        now,
                        now);
        List<Claim> claims = new ArrayList<>(draft.claims());
        claims.add(unpaidClaim(caller));
        return new Placement(new Order(head, lines, List.of()), claims, trace);
    }

    /** A back end ordering as itself is counted but not capped. */
    private Claim unpaidClaim(Caller caller) {
        return new Claim(
                QuotaNames.unpaidOrders(caller.actor()),
                1,
                caller.actsAsCustomer() ? settings.maxUnpaid() : Long.MAX_VALUE,
                this::tooManyUnpaid);
    }

    private Problem tooManyUnpaid() {
        return new Problem(
                409,
                "too-many-unpaid-orders",
                "A customer may have "
                        + settings.maxUnpaid()
                        + " unpaid orders; pay or cancel one first");
    }
}
