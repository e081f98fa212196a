package dev.cartwheel.bench.modulith;

import dev.cartwheel.id.Snowflake;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.messaging.outbox.OutboxRow;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.springframework.context.ApplicationEventPublisher;

/** Publishes application events, which Modulith stores in the current transaction. */
record PublishingOutbox(ApplicationEventPublisher publisher, Snowflake ids, Clock clock)
        implements Outbox {
    @Override
    public void add(List<? extends Envelope<?>> events) {
        for (Envelope<?> event : events) {
            publisher.publishEvent(OutboxRow.of(ids.nextId(), event, 0, clock.millis()));
        }
    }

    @Override
    public void addDelayed(List<? extends Envelope<?>> events, Instant due) {
        throw new UnsupportedOperationException("Modulith cannot delay an event");
    }
}
