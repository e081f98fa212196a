package dev.cartwheel.orders.shipment;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.EventType;
import dev.cartwheel.events.GeofenceEvent;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.messaging.CloudEvents;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.consumer.BatchConsumer;
import dev.cartwheel.orders.order.lifecycle.DestinationFence;
import dev.cartwheel.orders.order.lifecycle.Lifecycle;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.stereotype.Component;

/** Records the arrival of vehicles that enter the fence round an order's destination. */
@Component
final class ArrivalConsumer implements BatchConsumer<Envelope<GeofenceEvent>> {
    private static final List<EventType<GeofenceEvent>> TYPES =
            List.of(requireNonNull(GeofenceEvent.TYPES.get(GeofenceEvent.Change.ENTERED)));

    private final Lifecycle lifecycle;

    ArrivalConsumer(Lifecycle lifecycle) {
        this.lifecycle = lifecycle;
    }

    @Override
    public String topic() {
        return TopicNames.FLEET_EVENTS;
    }

    @Override
    public String group() {
        return "order-arrivals";
    }

    @Override
    public Optional<Envelope<GeofenceEvent>> decode(ConsumerRecord<byte[], byte[]> record) {
        return CloudEvents.<GeofenceEvent>read(record, TYPES)
                .filter(crossing -> DestinationFence.orderOf(crossing.event()).isPresent());
    }

    @Override
    public void apply(List<Envelope<GeofenceEvent>> crossings) {
        lifecycle.entered(crossings);
    }
}
