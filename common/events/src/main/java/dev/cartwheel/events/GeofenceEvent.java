package dev.cartwheel.events;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.time.Instant;
import java.util.Map;

/**
 * A vehicle crossed a geofence. The time and place are those of the report that showed it.
 *
 * @param version of the last {@link GeofenceRequest} for the fence, or 0
 * @param late whether it was found in a backlog, and so may be older than events before it
 */
public record GeofenceEvent(
        @JsonFormat(shape = JsonFormat.Shape.STRING) long id,
        String geofence,
        long version,
        String terminal,
        Change change,
        Instant at,
        double latitude,
        double longitude,
        boolean late)
        implements Event {
    public enum Change {
        ENTERED,
        LEFT
    }

    public static final Map<Change, EventType<GeofenceEvent>> TYPES =
            EventType.forEach(
                    Change.values(), TopicNames.FLEET_EVENTS, "geofence", GeofenceEvent.class);

    public GeofenceEvent {
        Rules.require(
                geofence != null && terminal != null && change != null && at != null,
                "geofence, terminal, change and at are required");
    }

    @Override
    public EventType<GeofenceEvent> type() {
        return requireNonNull(TYPES.get(change));
    }

    @Override
    public String key() {
        return terminal;
    }
}
