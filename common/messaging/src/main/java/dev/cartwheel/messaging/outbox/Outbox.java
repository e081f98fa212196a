package dev.cartwheel.messaging.outbox;

import dev.cartwheel.messaging.Envelope;
import java.time.Instant;
import java.util.List;

/** Adds events to the current transaction. They reach Kafka, at least once, only if it commits. */
public interface Outbox {
    void add(List<? extends Envelope<?>> events);

    /** Adds events that are not sent before the given time. */
    void addDelayed(List<? extends Envelope<?>> events, Instant due);
}
