package dev.cartwheel.events;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A spell of driving too fast. The place and the limit are those of its start.
 *
 * @param geofence that set the limit; null for the general one
 */
public record Overspeed(
        @JsonFormat(shape = JsonFormat.Shape.STRING) long id,
        String terminal,
        @Nullable String geofence,
        int limitKmh,
        double peakKmh,
        Instant startedAt,
        @Nullable Instant endedAt,
        double latitude,
        double longitude)
        implements Event {
    public Overspeed reaching(double speedKmh) {
        return with(Math.max(peakKmh, speedKmh), endedAt);
    }

    public Overspeed ended(Instant at) {
        return with(peakKmh, at);
    }

    @Override
    public EventType<Overspeed> type() {
        return new EventType<>(
                TopicNames.FLEET_EVENTS,
                endedAt == null ? "terminal.overspeed-started" : "terminal.overspeed-ended",
                1,
                Overspeed.class);
    }

    @Override
    public String key() {
        return terminal;
    }

    private Overspeed with(double peak, @Nullable Instant end) {
        return new Overspeed(
                id, terminal, geofence, limitKmh, peak, startedAt, end, latitude, longitude);
    }
}
