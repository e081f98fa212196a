package dev.cartwheel.orders.order.checkout;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.OrderEvent;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.orders.flow.OrderMetrics;
import dev.cartwheel.orders.order.Line;
import dev.cartwheel.orders.order.Order;
import dev.cartwheel.orders.order.OrderHead;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.Orders;
import dev.cartwheel.orders.quota.Quotas;
import dev.cartwheel.store.Batches;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.store.Verdict;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.TraceContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Stores new orders with their lines and events, a batch to a transaction. */
@Component
public final class OrderWriter {
    private final TransactionTemplate transactions;
    private final Batches batches;
    private final Quotas quotas;
    private final Outbox outbox;
    private final Orders orders;
    private final OrderMetrics metrics;
    private final Duration redriveAfter;

    OrderWriter(
            TransactionTemplate transactions,
            Batches batches,
            Quotas quotas,
            Outbox outbox,
            Orders orders,
            OrderMetrics metrics,
            OrderSettings settings) {
        this.transactions = transactions;
        this.batches = batches;
        this.quotas = quotas;
        this.outbox = outbox;
        this.orders = orders;
        this.metrics = metrics;
        this.redriveAfter = settings.redriveAfter();
    }

    /** Gives, for each placement, the order that holds its key, or why its claims were refused. */
    public List<Verdict<Idempotent<Order>>> write(List<Placement> batch) {
        Map<String, Problem> refused = new HashMap<>();
        List<Idempotent<Placement>> holders =
                Idempotent.insertOnce(
                        batch,
                        Placement::key,
                        fresh ->
                                refused.putAll(
                                        requireNonNull(transactions.execute(_ -> insert(fresh)))),
                        this::stored);
        List<Verdict<Idempotent<Order>>> verdicts = new ArrayList<>(holders.size());
        for (Idempotent<Placement> holder : holders) {
            Problem refusal = refused.get(holder.value().key());
            if (refusal == null && !holder.replayed()) {
                metrics.placed(holder.value().order().head().saleId() != null);
            }
            verdicts.add(
                    refusal != null
                            ? new Verdict.Refused<>(refusal)
                            : new Verdict.Accepted<>(
                                    new Idempotent<>(holder.value().order(), holder.replayed())));
        }
        return verdicts;
    }

    private Map<String, Problem> insert(List<Placement> placements) {
        List<Optional<Problem>> refusals =
                quotas.take(placements.stream().map(Placement::claims).toList());
        Map<String, Problem> refused = new HashMap<>();
        List<NewOrderMapper.Row> rows = new ArrayList<>(placements.size());
        List<Line> lines = new ArrayList<>(placements.size());
        List<Envelope<OrderEvent>> events = new ArrayList<>(placements.size());
        for (int i = 0; i < placements.size(); i++) {
            Placement placement = placements.get(i);
            OrderHead head = placement.order().head();
            if (refusals.get(i).isPresent()) {
                refused.put(placement.key(), refusals.get(i).get());
            } else {
                rows.add(NewOrderMapper.Row.of(head, head.createdAt().plus(redriveAfter)));
                lines.addAll(placement.order().lines());
                events.add(placement.created());
            }
        }
        batches.run(NewOrderMapper.class, rows, NewOrderMapper::insert);
        batches.run(NewOrderMapper.class, lines, NewOrderMapper::insertLine);
        outbox.add(events);
        return refused;
    }

    private List<Placement> stored(Set<String> keys) {
        return orders.findByKeys(keys).stream()
                .map(order -> new Placement(order, List.of(), TraceContext.NONE))
                .toList();
    }
}
