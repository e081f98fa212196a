package dev.cartwheel.orders.order;

import dev.cartwheel.events.OrderCreated;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.store.Batches;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.web.TraceContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Stores new orders with their lines and events, a batch to a transaction. */
@Component
public final class OrderWriter {
    private final TransactionTemplate transactions;
    private final Batches batches;
    private final Outbox outbox;
    private final Orders orders;

    OrderWriter(TransactionTemplate transactions, Batches batches, Outbox outbox, Orders orders) {
        this.transactions = transactions;
        this.batches = batches;
        this.outbox = outbox;
        this.orders = orders;
    }

    /** Gives, for each placement, the order that holds its key. */
    public List<Idempotent<Order>> write(List<Placement> batch) {
        return Idempotent.insertOnce(
                        batch,
                        placement -> placement.order().head().requestKey(),
                        this::insert,
                        this::stored)
                .stream()
                .map(holder -> new Idempotent<>(holder.value().order(), holder.replayed()))
                .toList();
    }

    private void insert(List<Placement> placements) {
        List<OrderHead> heads = new ArrayList<>(placements.size());
        List<Line> lines = new ArrayList<>(placements.size());
        List<Envelope<OrderCreated>> events = new ArrayList<>(placements.size());
        for (Placement placement : placements) {
            heads.add(placement.order().head());
            lines.addAll(placement.order().lines());
            events.add(new Envelope<>(placement.order().created(), placement.trace()));
        }
        transactions.executeWithoutResult(
                _ -> {
                    batches.run(OrderMapper.class, heads, OrderMapper::insert);
                    batches.run(OrderMapper.class, lines, OrderMapper::insertLine);
                    outbox.add(events);
                });
    }

    private List<Placement> stored(Set<String> keys) {
        return orders.findByKeys(keys).stream()
                .map(order -> new Placement(order, TraceContext.NONE))
                .toList();
    }
}
