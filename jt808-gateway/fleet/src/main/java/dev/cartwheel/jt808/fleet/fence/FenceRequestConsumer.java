package dev.cartwheel.jt808.fleet.fence;

import dev.cartwheel.events.GeofenceRequest;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.messaging.CloudEvents;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.consumer.BatchConsumer;
import dev.cartwheel.store.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

/** Applies the requests of {@code fleet-requests}. */
@Component
@Profile(Roles.FLEET)
final class FenceRequestConsumer implements BatchConsumer<Fences.Change> {
    /** Tracks wait while fences change, so a full poll is taken in parts. */
    private static final int CHANGES_A_TRANSACTION = 200;

    private final Fences fences;

    FenceRequestConsumer(Fences fences) {
        this.fences = fences;
    }

    @Override
    public String topic() {
        return TopicNames.FLEET_REQUESTS;
    }

    @Override
    public String group() {
        return "jt808-geofences";
    }

    @Override
    public Optional<Fences.Change> decode(ConsumerRecord<byte[], byte[]> record) {
        return CloudEvents.<GeofenceRequest>read(
                        record, List.of(GeofenceRequest.REQUESTED, GeofenceRequest.WITHDRAWN))
                .map(Envelope::event)
                .map(request ->
                        new Fences.Change(
                                request.id(),
                                request.version(),
                                request instanceof GeofenceRequest.Requested wanted
                                        ? Definition.check(wanted.fence())
                                        : null));
    }

    /** A refusal is thrown, to make a dead letter. Versions make repeating the others harmless. */
    @Override
    public void apply(List<Fences.Change> batch) {
        batch.stream()
                .gather(Gatherers.windowFixed(CHANGES_A_TRANSACTION))
                .forEach(part -> fences.apply(part).forEach(Verdict::orThrow));
    }
}
