package dev.cartwheel.events;

import org.jspecify.annotations.Nullable;

/** The JSON value of a Kafka record. */
public interface Event {
    EventType<?> type();

    /** The record's key: events with the same key go to the same partition. */
    String key();

    /**
     * For an event that may be announced more than once, what tells it from others of its type and
     * key. Every announcement then has the same CloudEvents id.
     */
    default @Nullable String occurrence() {
        return null;
    }
}
