package dev.cartwheel.orders.order.lifecycle;

import dev.cartwheel.events.InventoryReply;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.messaging.CloudEvents;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.consumer.BatchConsumer;
import dev.cartwheel.store.Verdict;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.stereotype.Component;

/** Tells orders what inventory-service has done for them. */
@Component
final class InventoryReplyConsumer implements BatchConsumer<Envelope<InventoryReply>> {
    private final OrderChanges changes;

    InventoryReplyConsumer(OrderChanges changes) {
        this.changes = changes;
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
    public Optional<Envelope<InventoryReply>> decode(ConsumerRecord<byte[], byte[]> record) {
        return CloudEvents.read(record, InventoryReply.TYPES.values());
    }

    @Override
    public void apply(List<Envelope<InventoryReply>> replies) {
        List<Verdict<OrderState>> verdicts =
                changes.apply(
                        replies.stream()
                                .map(
                                        reply ->
                                                Step.of(
                                                        reply.event().orderId(),
                                                        reply.trace(),
                                                        order -> order.answered(reply.event())))
                                .toList());
        // Stock held for an order that does not exist is something an operator must see.
        for (int i = 0; i < verdicts.size(); i++) {
            if (verdicts.get(i) instanceof Verdict.Refused<OrderState>) {
                throw new IllegalStateException(
                        "There is no order " + replies.get(i).event().orderId());
            }
        }
    }
}
