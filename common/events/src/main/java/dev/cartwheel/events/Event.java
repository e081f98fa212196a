package dev.cartwheel.events;

/** The JSON value of a Kafka record. */
public interface Event {
    EventType<?> type();

    /** The record's key: events with the same key go to the same partition. */
    String key();
}
