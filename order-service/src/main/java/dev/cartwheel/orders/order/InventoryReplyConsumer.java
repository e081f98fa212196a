package dev.cartwheel.orders.order;

import dev.cartwheel.events.EventType;
import dev.cartwheel.events.InventoryReply;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.messaging.CloudEvents;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.consumer.BatchConsumer;
import dev.cartwheel.messaging.wakeup.Notifier;
import dev.cartwheel.store.IdList;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Moves pending orders to RESERVED or REJECTED, and wakes whoever waits for them. */
@Component
final class InventoryReplyConsumer implements BatchConsumer<InventoryReply> {
    private static final List<EventType<? extends InventoryReply>> TYPES =
            List.of(InventoryReply.RESERVED, InventoryReply.REJECTED);

    private final TransactionTemplate transactions;
    private final OrderMapper mapper;
    private final Notifier<Order> outcomes;
    private final Clock clock;

    InventoryReplyConsumer(
            TransactionTemplate transactions,
            OrderMapper mapper,
            Notifier<Order> outcomes,
            Clock clock) {
        this.transactions = transactions;
        this.mapper = mapper;
        this.outcomes = outcomes;
        this.clock = clock;
    }

    @Override
    public String topic() {
        return TopicNames.INVENTORY_EVENTS;
    }

    @Override
    public String group() {
        return "order-service";
    }

    @Override
    public Optional<InventoryReply> decode(ConsumerRecord<byte[], byte[]> record) {
        return CloudEvents.read(record, TYPES).map(Envelope::event);
    }

    @Override
    public void apply(List<InventoryReply> replies) {
        List<Long> reserved = new ArrayList<>();
        List<Long> rejected = new ArrayList<>();
        for (InventoryReply reply : replies) {
            switch (reply) {
                case InventoryReply.Reserved _ -> reserved.add(reply.orderId());
                case InventoryReply.Rejected _ -> rejected.add(reply.orderId());
            }
        }
        transactions.executeWithoutResult(
                _ -> {
                    settle(reserved, Status.RESERVED, null);
                    settle(rejected, Status.REJECTED, "insufficient-stock");
                });
        outcomes.changed(replies.stream().map(InventoryReply::orderId).toList());
    }

    private void settle(List<Long> ids, Status status, @Nullable String reason) {
        if (!ids.isEmpty()) {
            var step = new Timeline.Step(status, clock.instant());
            mapper.settle(new IdList(ids), step, new Timeline(List.of(step)), reason);
        }
    }
}
