package dev.cartwheel.messaging;

import dev.cartwheel.events.Event;
import dev.cartwheel.web.TraceContext;

/**
 * An event with what travels beside it.
 *
 * @param trace of the request that caused the event
 */
public record Envelope<T extends Event>(T event, TraceContext trace) {
    /** An event caused by this one, in the same trace. */
    public Envelope<Event> cause(Event effect) {
        return new Envelope<>(effect, trace);
    }
}
