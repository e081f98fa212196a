package dev.cartwheel.inventory.reservation;

import dev.cartwheel.events.Event;
import dev.cartwheel.events.OrderCreated;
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
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Decides a poll's orders in one transaction, and answers each through the outbox. */
@Component
final class OrderEventConsumer implements BatchConsumer<Envelope<OrderCreated>> {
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
    public Optional<Envelope<OrderCreated>> decode(ConsumerRecord<byte[], byte[]> record) {
        return CloudEvents.read(record, List.of(OrderCreated.TYPE));
    }

    @Override
    public void apply(List<Envelope<OrderCreated>> orders) {
        Set<String> skus = new HashSet<>();
        orders.forEach(order -> order.event().items().forEach(item -> skus.add(item.sku())));
        transactions.executeWithoutResult(
                _ -> outbox.add(warehouse.change(skus, book -> decide(orders, book))));
    }

    /** A duplicate changes nothing, but is answered again: the first answer may have been lost. */
    private List<Envelope<Event>> decide(List<Envelope<OrderCreated>> orders, StockBook book) {
        Map<Long, Reservation> decided = new HashMap<>();
        reservations
                .find(new IdList(orders.stream().map(order -> order.event().orderId()).toList()))
                .forEach(known -> decided.put(known.orderId(), known));
        List<Reservation> fresh = new ArrayList<>();
        List<Envelope<Event>> replies = new ArrayList<>();
        for (Envelope<OrderCreated> order : orders) {
            Reservation reservation =
                    decided.computeIfAbsent(
                            order.event().orderId(),
                            _ -> {
                                fresh.add(Reservation.decide(order.event(), book));
                                return fresh.getLast();
                            });
            replies.add(order.cause(reservation.reply()));
        }
        batches.run(ReservationMapper.class, fresh, ReservationMapper::insert);
        return replies;
    }
}
