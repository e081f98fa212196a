package dev.cartwheel.inventory.reservation;

import dev.cartwheel.events.Event;
import dev.cartwheel.events.EventType;
import dev.cartwheel.events.InventoryRequest;
import dev.cartwheel.events.OrderEvent;
import dev.cartwheel.events.SaleEvent;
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
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Decides a poll's orders and sales in one transaction, and answers each through the outbox. */
@Component
final class OrderEventConsumer implements BatchConsumer<Envelope<InventoryRequest>> {
    private static final List<EventType<? extends InventoryRequest>> TYPES =
            Stream.<EventType<? extends InventoryRequest>>concat(
                            OrderEvent.TYPES.values().stream(), SaleEvent.TYPES.values().stream())
                    .toList();

    private final TransactionTemplate transactions;
    private final Warehouse warehouse;
    private final ReservationMapper reservations;
    private final EarmarkMapper earmarks;
    private final Batches batches;
    private final Outbox outbox;

    OrderEventConsumer(
            TransactionTemplate transactions,
            Warehouse warehouse,
            ReservationMapper reservations,
            EarmarkMapper earmarks,
            Batches batches,
            Outbox outbox) {
        this.transactions = transactions;
        this.warehouse = warehouse;
        this.reservations = reservations;
        this.earmarks = earmarks;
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
    public Optional<Envelope<InventoryRequest>> decode(ConsumerRecord<byte[], byte[]> record) {
        return CloudEvents.read(record, TYPES);
    }

    /** Locks earmarks, then stock, then reservations, each in key order. */
    @Override
    public void apply(List<Envelope<InventoryRequest>> requests) {
        Set<String> skus = new HashSet<>();
        Map<String, String> skuBySale = new TreeMap<>();
        List<Long> orderIds = new ArrayList<>();
        for (Envelope<InventoryRequest> request : requests) {
            switch (request.event()) {
                case SaleEvent sale -> {
                    skus.add(sale.sku());
                    skuBySale.put(sale.saleId(), sale.sku());
                }
                case OrderEvent order -> {
                    orderIds.add(order.orderId());
                    order.items().forEach(item -> skus.add(item.sku()));
                    if (order.saleId() != null) {
                        skuBySale.put(order.saleId(), order.items().getFirst().sku());
                    }
                }
            }
        }
        transactions.executeWithoutResult(_ -> {
            Map<String, Earmark> sales = new HashMap<>();
            skuBySale.forEach((saleId, sku) -> {
                earmarks.createIfAbsent(saleId, sku);
                Earmark earmark = earmarks.lock(saleId);
                sales.put(saleId, earmark);
                skus.add(earmark.sku());
            });
            outbox.add(warehouse.change(skus, book -> decide(requests, orderIds, sales, book)));
            sales.values().forEach(earmarks::save);
        });
    }

    private List<Envelope<Event>> decide(
            List<Envelope<InventoryRequest>> requests,
            List<Long> orderIds,
            Map<String, Earmark> sales,
            StockBook book) {
        Map<Long, Reservation> stored = new HashMap<>();
        reservations
                .lock(new IdList(orderIds))
                .forEach(known -> stored.put(known.orderId(), known));
        var decisions = new Decisions(new TreeMap<>(stored), sales, book);
        List<Envelope<Event>> replies = new ArrayList<>(requests.size());
        for (Envelope<InventoryRequest> request : requests) {
            replies.add(request.cause(decisions.answer(request.event())));
        }
        List<Reservation> fresh = new ArrayList<>();
        List<Reservation> changed = new ArrayList<>();
        decisions
                .reservations()
                .forEach((id, reservation) -> {
                    if (!reservation.equals(stored.get(id))) {
                        (stored.containsKey(id) ? changed : fresh).add(reservation);
                    }
                });
        batches.run(ReservationMapper.class, fresh, ReservationMapper::insert);
        batches.run(ReservationMapper.class, changed, ReservationMapper::replace);
        return replies;
    }
}
