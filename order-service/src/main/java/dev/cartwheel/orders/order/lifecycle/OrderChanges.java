package dev.cartwheel.orders.order.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.Event;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.orders.flow.OrderMetrics;
import dev.cartwheel.orders.order.Line;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.OrderWatch;
import dev.cartwheel.orders.order.Orders;
import dev.cartwheel.orders.order.Payment;
import dev.cartwheel.orders.order.PaymentMapper;
import dev.cartwheel.orders.quota.QuotaNames;
import dev.cartwheel.orders.quota.Quotas;
import dev.cartwheel.store.Batches;
import dev.cartwheel.store.IdList;
import dev.cartwheel.store.Verdict;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.TraceContext;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The one way that a stored order changes: lock it, apply rules in memory, and commit the new state
 * with its payments and events. Since the row is locked, every move is conditional on the state
 * before.
 */
@Component
final class OrderChanges {
    private final TransactionTemplate transactions;
    private final LifecycleMapper mapper;
    private final Orders orders;
    private final Batches batches;
    private final Quotas quotas;
    private final Outbox outbox;
    private final OrderWatch watch;
    private final OrderMetrics metrics;
    private final OrderSettings settings;
    private final Clock clock;

    OrderChanges(
            TransactionTemplate transactions,
            LifecycleMapper mapper,
            Orders orders,
            Batches batches,
            Quotas quotas,
            Outbox outbox,
            OrderWatch watch,
            OrderMetrics metrics,
            OrderSettings settings,
            Clock clock) {
        this.transactions = transactions;
        this.mapper = mapper;
        this.orders = orders;
        this.batches = batches;
        this.quotas = quotas;
        this.outbox = outbox;
        this.watch = watch;
        this.metrics = metrics;
        this.settings = settings;
        this.clock = clock;
    }

    /**
     * Applies all the steps in one transaction. A step whose order does not exist is refused with
     * 404.
     */
    <T> List<Verdict<T>> apply(List<Step<T>> steps) {
        return apply(steps, mapper::lock);
    }

    /** The same, but an order that another transaction holds counts as missing. */
    <T> List<Verdict<T>> applyIfFree(List<Step<T>> steps) {
        return apply(steps, mapper::lockIfFree);
    }

    private <T> List<Verdict<T>> apply(List<Step<T>> steps, Function<IdList, List<Standing>> lock) {
        List<Verdict<T>> verdicts = new ArrayList<>(steps.size());
        List<OrderState> changed = new ArrayList<>();
        transactions.executeWithoutResult(_ -> {
            Map<Long, OrderState> states =
                    load(lock.apply(new IdList(steps.stream().map(Step::orderId).toList())));
            Map<Long, TraceContext> traces = new HashMap<>();
            for (Step<T> step : steps) {
                OrderState order = states.get(step.orderId());
                verdicts.add(
                        order == null
                                ? new Verdict.Refused<>(Problem.notFound("order"))
                                : Verdict.of(() -> step.rule().apply(order)));
                traces.put(step.orderId(), step.trace());
            }
            store(states.values());
            announce(states.values(), traces);
            states.values().stream().filter(OrderState::isVisiblyChanged).forEach(changed::add);
        });
        watch.changed(changed.stream().map(order -> order.before().id()).toList());
        for (OrderState order : changed) {
            order.newSteps().forEach(step -> metrics.moved(order.before().createdAt(), step));
        }
        return verdicts;
    }

    private Map<Long, OrderState> load(List<Standing> locked) {
        Map<Long, List<Payment>> payments =
                orders.paymentsOf(
                        locked.stream().filter(Standing::hasPayments).map(Standing::id).toList());
        Instant now = clock.instant();
        Map<Long, OrderState> states = new LinkedHashMap<>();
        for (Standing order : locked) {
            states.put(
                    order.id(),
                    new OrderState(
                            order, payments.getOrDefault(order.id(), List.of()), settings, now));
        }
        return states;
    }

    private void store(Collection<OrderState> states) {
        Map<LifecycleMapper.Values, List<Long>> updates = new HashMap<>();
        List<Payment> payments = new ArrayList<>();

        for (OrderState order : states) {
            Standing before = order.before();
            Standing after = order.after();
            if (order.isVisiblyChanged() || !after.equals(before)) {
                updates.computeIfAbsent(LifecycleMapper.Values.of(order), _ -> new ArrayList<>())
                        .add(before.id());
            }
            payments.addAll(order.changedPayments());
        }
        updates.forEach((values, ids) -> mapper.update(new IdList(ids), values));
        batches.run(PaymentMapper.class, payments, PaymentMapper::save);
        quotas.add(freedAllowances(states));
    }

    private Map<String, Long> freedAllowances(Collection<OrderState> states) {
        Map<Long, List<Line>> freedLines =
                orders.linesOf(
                        states.stream()
                                .filter(OrderState::hasJustFreedSaleUnits)
                                .map(order -> order.before().id())
                                .toList());
        Map<String, Long> freed = new HashMap<>();
        for (OrderState order : states) {
            Standing before = order.before();
            if (before.status().isUnpaid() && !order.after().status().isUnpaid()) {
                freed.merge(QuotaNames.unpaidOrders(before.customer()), -1L, Long::sum);
            }
            for (Line line : freedLines.getOrDefault(before.id(), List.of())) {
                String sale = requireNonNull(before.saleId());
                freed.merge(QuotaNames.saleUnits(sale), (long) -line.quantity(), Long::sum);
                freed.merge(
                        QuotaNames.saleUnitsOf(sale, before.customer()),
                        (long) -line.quantity(),
                        Long::sum);
            }
        }
        return freed;
    }

    private void announce(Collection<OrderState> states, Map<Long, TraceContext> traces) {
        List<OrderState> speaking = states.stream().filter(OrderState::hasEvents).toList();
        Map<Long, List<Line>> lines =
                orders.linesOf(speaking.stream().map(order -> order.before().id()).toList());
        List<Envelope<Event>> events = new ArrayList<>();
        for (OrderState order : speaking) {
            long id = order.before().id();
            for (Event event : order.events(Line.itemsOf(lines.getOrDefault(id, List.of())))) {
                events.add(new Envelope<>(event, traces.getOrDefault(id, TraceContext.NONE)));
            }
        }
        outbox.add(events);
    }
}
