package dev.cartwheel.orders;

import dev.cartwheel.events.EarmarkReply;
import dev.cartwheel.events.EventType;
import dev.cartwheel.events.InventoryAnswer;
import dev.cartwheel.events.InventoryReply;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.messaging.CloudEvents;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.consumer.BatchConsumer;
import dev.cartwheel.orders.order.lifecycle.Lifecycle;
import dev.cartwheel.orders.sale.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.stereotype.Component;

/** Tells orders and sales what inventory-service has done for them. */
@Component
final class InventoryAnswerConsumer implements BatchConsumer<Envelope<InventoryAnswer>> {
    private static final List<EventType<? extends InventoryAnswer>> TYPES =
            Stream.<EventType<? extends InventoryAnswer>>concat(
                            InventoryReply.TYPES.values().stream(),
                            EarmarkReply.TYPES.values().stream())
                    .toList();

    private final Lifecycle orders;
    private final Schedule sales;

    InventoryAnswerConsumer(Lifecycle orders, Schedule sales) {
        this.orders = orders;
        this.sales = sales;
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
    public Optional<Envelope<InventoryAnswer>> decode(ConsumerRecord<byte[], byte[]> record) {
        return CloudEvents.read(record, TYPES);
    }

    @Override
    public void apply(List<Envelope<InventoryAnswer>> answers) {
        List<Envelope<InventoryReply>> replies = new ArrayList<>(answers.size());
        for (Envelope<InventoryAnswer> answer : answers) {
            switch (answer.event()) {
                case InventoryReply reply -> replies.add(new Envelope<>(reply, answer.trace()));
                case EarmarkReply reply -> sales.answered(reply);
            }
        }
        orders.answered(replies);
    }
}
