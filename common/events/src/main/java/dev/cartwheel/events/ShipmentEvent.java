package dev.cartwheel.events;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An order left, reached its destination, or was confirmed as delivered.
 *
 * @param version counts the order's shipments: it rises when the vehicle or carrier changes
 */
public record ShipmentEvent(
        @JsonFormat(shape = JsonFormat.Shape.STRING) long orderId,
        int version,
        Change change,
        Instant at,
        String customer,
        @Nullable String reference,
        @Nullable String terminal,
        @Nullable String carrier,
        @Nullable String trackingNumber)
        implements Event {
    public enum Change {
        SHIPPED,
        ARRIVED,
        DELIVERED
    }

    public static final Map<Change, EventType<ShipmentEvent>> TYPES =
            EventType.forEach(
                    Change.values(), TopicNames.ORDER_EVENTS, "order", ShipmentEvent.class);

    @Override
    public EventType<ShipmentEvent> type() {
        return requireNonNull(TYPES.get(change));
    }

    @Override
    public String key() {
        return Long.toString(orderId);
    }

    @Override
    public String occurrence() {
        return Integer.toString(version);
    }
}
