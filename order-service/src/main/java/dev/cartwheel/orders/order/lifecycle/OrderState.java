package dev.cartwheel.orders.order.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.Event;
import dev.cartwheel.events.Holding;
import dev.cartwheel.events.InventoryReply;
import dev.cartwheel.events.Item;
import dev.cartwheel.events.OrderEvent;
import dev.cartwheel.events.OrderEvent.Change;
import dev.cartwheel.orders.money.Money;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.Payment;
import dev.cartwheel.orders.order.Payment.Outcome;
import dev.cartwheel.orders.order.Status;
import dev.cartwheel.orders.order.Timeline;
import dev.cartwheel.web.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rules of an order's life, applied to one order in memory. Each rule either refuses before it
 * changes anything, or leaves behind what must be stored and announced.
 *
 * <pre>
 * PENDING ─► RESERVED ─► PAID ─► SHIPPED ─► DELIVERED
 *    │ └─► REJECTED │     └─► CANCELLED (refund due)
 *    └─► CANCELLED  └─► CANCELLED, EXPIRED
 * </pre>
 */
public final class OrderState {
    private static final Duration LONGEST_REDRIVE_WAIT = Duration.ofSeconds(45);

    /** Payments of one order, which bounds the size of every reply that shows them. */
    private static final int MAX_PAYMENTS = 1000;

    private final Standing before;
    private final OrderSettings settings;
    private final Instant now;
    private final Map<String, Payment> payments = new LinkedHashMap<>();
    private final Map<Long, Payment> changedPayments = new LinkedHashMap<>();
    private final List<Timeline.Step> steps = new ArrayList<>();
    private final List<Function<List<Item>, Event>> announcements = new ArrayList<>();
    private final Shipping shipping;

    private Status status;
    private @Nullable String reason;
    private @Nullable Instant payBy;
    private int version;
    private boolean confirmed;
    private @Nullable Instant dueAt;

    /**
     * @param payments oldest first
     */
    public OrderState(
            Standing stored, List<Payment> payments, OrderSettings settings, Instant now) {
        this.before = stored;
        this.settings = settings;
        this.now = now;
        payments.forEach(payment -> this.payments.put(payment.reference(), payment));
        this.status = stored.status();
        this.reason = stored.reason();
        this.payBy = stored.payBy();
        this.version = stored.version();
        this.confirmed = stored.confirmed();
        this.dueAt = stored.dueAt();
        this.shipping = new Shipping(this, stored.shipment(), now);
    }

    /**
     * An answer to an earlier version is of no interest: the order has asked for something else
     * since.
     */
    public void answered(InventoryReply reply) {
        if (confirmed || reply.version() < version) {
            return;
        }
        if (status == Status.PENDING && reply.holding() == Holding.RESERVED) {
            payBy = now.plusSeconds(before.payWithinSeconds());
            enter(Status.RESERVED, null);
        } else if (status == Status.PENDING && reply.holding() == Holding.REJECTED) {
            enter(Status.REJECTED, "insufficient-stock");
        } else if (reply.holding() != status.wants()) {
            throw new IllegalStateException(
                    "Order %d is %s, and cannot have been %s"
                            .formatted(before.id(), status, reply.holding()));
        }
        confirmed = true;
        setTimer();
        settleHeldPayments();
    }

    /** An order that has already ended without a sale stays as it is. */
    public void cancel(String why) {
        if (status == Status.SHIPPED || status == Status.DELIVERED) {
            throw new Problem(409, "already-shipped", "A shipped order cannot be cancelled");
        }
        if (!status.isFinal()) {
            request(Status.CANCELLED, why);
            List.copyOf(payments.values()).stream()
                    .filter(payment -> payment.outcome() != Outcome.REFUND_DUE)
                    .forEach(this::decide);
        }
    }

    /** Takes money whatever the state, and says what became of it. */
    public Payment receive(long paymentId, String reference, Money money) {
        Payment earlier = payments.get(reference);
        if (earlier != null) {
            return earlier.repeatedWith(money);
        }
        if (payments.size() >= MAX_PAYMENTS) {
            throw new Problem(
                    409,
                    "too-many-payments",
                    "An order takes at most " + MAX_PAYMENTS + " payments");
        }
        expireIfLate();
        return decide(
                new Payment(
                        paymentId,
                        Long.toString(before.id()),
                        before.id(),
                        reference,
                        money.amount(),
                        money.currency(),
                        Outcome.HELD,
                        null,
                        now,
                        null));
    }

    public Payment settleRefund(String reference) {
        Payment refund = requireNonNull(payments.get(reference));
        return refund.isOwed() ? record(refund.settled(now)) : refund;
    }

    /**
     * @param relayBehind whether asking again is pointless, because the first request has not left
     */
    public void timePassed(boolean relayBehind) {
        if (dueAt == null || dueAt.isAfter(now)) {
            return;
        }
        Duration waited = Duration.between(before.updatedAt(), now);
        Instant giveUpAt = before.createdAt().plus(settings.maxPendingAge());
        if (status == Status.RESERVED) {
            expireIfLate();
        } else if (confirmed) {
            shipping.repeatRequest();
            setTimer();
        } else if (status == Status.PENDING && !now.isBefore(giveUpAt)) {
            cancel("stock-unconfirmed");
        } else {
            if (!relayBehind) {
                announce();
            }
            // Whole seconds, so that a batch of orders falls into few distinct updates.
            dueAt =
                    now.plusSeconds(
                            Math.min(
                                    Math.max(
                                            waited.toSeconds(),
                                            settings.redriveAfter().toSeconds()),
                                    LONGEST_REDRIVE_WAIT.toSeconds()));
            if (status == Status.PENDING && dueAt.isAfter(giveUpAt)) {
                dueAt = giveUpAt;
            }
        }
    }

    public Shipping shipping() {
        return shipping;
    }

    public Standing before() {
        return before;
    }

    public Standing after() {
        return new Standing(
                before.id(),
                before.customer(),
                before.reference(),
                before.saleId(),
                before.totalAmount(),
                before.currency(),
                before.payWithinSeconds(),
                status,
                reason,
                payBy,
                version,
                confirmed,
                dueAt,
                !payments.isEmpty(),
                shipping.shipment(),
                before.createdAt(),
                isVisiblyChanged() ? now : before.updatedAt());
    }

    /** Whether the API would show a difference. */
    public boolean isVisiblyChanged() {
        return !steps.isEmpty()
                || !changedPayments.isEmpty()
                || !Objects.equals(shipping.shipment(), before.shipment());
    }

    public List<Timeline.Step> newSteps() {
        return steps;
    }

    public Collection<Payment> changedPayments() {
        return changedPayments.values();
    }

    /**
     * A sale's units go back on sale only now, or a new winner could overtake their release and be
     * rejected.
     */
    public boolean hasJustFreedSaleUnits() {
        return before.saleId() != null
                && !before.confirmed()
                && confirmed
                && status.wants() == Holding.RELEASED;
    }

    public boolean hasEvents() {
        return !announcements.isEmpty();
    }

    /** The items are passed in so that they need be read only for an order that has events. */
    public List<Event> events(List<Item> items) {
        return announcements.stream().map(announcement -> announcement.apply(items)).toList();
    }

    Status status() {
        return status;
    }

    void tell(Event event) {
        announcements.add(_ -> event);
    }

    /** Until inventory-service has answered, the timer is for asking it again. */
    void setTimer() {
        if (confirmed) {
            dueAt = status == Status.RESERVED ? payBy : shipping.dueAt();
        }
    }

    private void expireIfLate() {
        if (status == Status.RESERVED && !now.isBefore(requireNonNull(payBy))) {
            request(Status.EXPIRED, "not-paid-in-time");
        }
    }

    private void settleHeldPayments() {
        if (!payments.isEmpty()) {
            List.copyOf(payments.values()).stream()
                    .filter(payment -> payment.outcome() == Outcome.HELD)
                    .forEach(this::decide);
        }
    }

    private Payment decide(Payment payment) {
        return record(
                switch (status) {
                    case PENDING -> payment;
                    case RESERVED -> {
                        if (!payment.money()
                                .equals(new Money(before.totalAmount(), before.currency()))) {
                            yield payment.owedBack("wrong-amount");
                        }
                        request(Status.PAID, null);
                        yield payment.applied();
                    }
                    case PAID, SHIPPED, DELIVERED -> payment.owedBack("already-paid");
                    case REJECTED -> payment.owedBack("order-rejected");
                    case CANCELLED -> payment.owedBack("order-cancelled");
                    case EXPIRED -> payment.owedBack("order-expired");
                });
    }

    private Payment record(Payment payment) {
        payments.put(payment.reference(), payment);
        changedPayments.put(payment.id(), payment);
        payment.event().ifPresent(this::tell);
        return payment;
    }

    /** Enters a status that wants something else of inventory-service, and asks for it. */
    private void request(Status next, @Nullable String why) {
        enter(next, why);
        version++;
        confirmed = false;
        dueAt = now.plus(settings.redriveAfter());
        announce();
    }

    void enter(Status next, @Nullable String why) {
        status = next;
        reason = why;
        steps.add(new Timeline.Step(next, now));
    }

    /** Announces the change that led to the present version. */
    private void announce() {
        Change change =
                switch (status) {
                    case PENDING, RESERVED, REJECTED -> Change.CREATED;
                    case PAID, SHIPPED, DELIVERED -> Change.PAID;
                    case CANCELLED -> Change.CANCELLED;
                    case EXPIRED -> Change.EXPIRED;
                };
        int announced = version;
        Holding wants = status.wants();
        announcements.add(items ->
                new OrderEvent(
                        before.id(),
                        announced,
                        change,
                        wants,
                        before.customer(),
                        before.reference(),
                        before.saleId(),
                        items));
    }
}
