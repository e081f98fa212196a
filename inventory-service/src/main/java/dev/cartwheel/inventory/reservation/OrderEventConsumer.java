package dev.cartwheel.inventory.reservation;

import dev.cartwheel.events.Event;
import dev.cartwheel.events.OrderEvent;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.inventory.stock.StockBook;
import dev.cartwheel.inventory.stock.Warehouse;
import dev.cartwheel.messaging.CloudEvents;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.consumer.BatchConsumer;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.store.Batches;
import dev.cartwheel.store.IdList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Decides a poll's orders in one transaction, and answers each through the outbox. */
@Component
final class OrderEventConsumer implements BatchConsumer<Envelope<OrderEvent>> {
    private final TransactionTemplate transactions;
    private final Warehouse warehouse;
    private final ReservationMapper reservations;
    private final Batches batches;
    private final Outbox outbox;

    OrderEventConsumer(
            TransactionTemplate transactions,
            Warehouse warehouse,
            ReservationMapper reservations,
            Batches batches,
            Outbox outbox) {
        this.transactions = transactions;
        this.warehouse = warehouse;
        this.reservations = reservations;
        this.batches = batches;
        this.outbox = outbox;
    }

    @Override
    public String topic() {
        return TopicNames.ORDER_EVENTS;
    }

    @Override
    public String group() {
        return "inventory-service";
    }

    @Override
    public Optional<Envelope<OrderEvent>> decode(ConsumerRecord<byte[], byte[]> record) {
        return CloudEvents.read(record, OrderEvent.TYPES.values());
    }

    @Override
    public void apply(List<Envelope<OrderEvent>> orders) {
        Set<String> skus = new HashSet<>();
        orders.forEach(order -> order.event().items().forEach(item -> skus.add(item.sku())));
        transactions.executeWithoutResult(
                _ -> outbox.add(warehouse.change(skus, book -> decide(orders, book))));
    }

    /** A duplicate changes nothing, but is answered again: the first answer may have been lost. */
    private List<Envelope<Event>> decide(List<Envelope<OrderEvent>> orders, StockBook book) {
        Map<Long, Reservation> stored = new HashMap<>();
        reservations
                .lock(new IdList(orders.stream().map(order -> order.event().orderId()).toList()))
                .forEach(known -> stored.put(known.orderId(), known));
        Map<Long, Reservation> decided = new TreeMap<>(stored);
        List<Envelope<Event>> replies = new ArrayList<>();
        for (Envelope<OrderEvent> order : orders) {
            long id = order.event().orderId();
            Reservation reservation = Reservation.decide(decided.get(id), order.event(), book);
            decided.put(id, reservation);
            replies.add(order.cause(reservation.reply()));
        }
        List<Reservation> fresh = new ArrayList<>();
        List<Reservation> changed = new ArrayList<>();
        decided.forEach(
                (id, reservation) -> {
                    if (!reservation.equals(stored.get(id))) {
                        (stored.containsKey(id) ? changed : fresh).add(reservation);
                    }
                });
        batches.run(ReservationMapper.class, fresh, ReservationMapper::insert);
        batches.run(ReservationMapper.class, changed, ReservationMapper::replace);
        return replies;
    }
}
