package dev.cartwheel.jt808.fleet.track;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.location.Alarm;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.Status;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A position in signed WGS-84 degrees.
 *
 * @param time null if the terminal sent no real date
 * @param latitude null if the terminal gave 0,0 or a place off the globe
 * @param fixed false means that any coordinates are stale
 * @param timeSuspect whether the time is missing, or was in the future on arrival
 */
public record Position(
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Instant time,
        Instant receivedAt,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Double latitude,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Double longitude,
        int altitudeM,
        double speedKmh,
        int heading,
        long alarm,
        long status,
        boolean fixed,
        boolean timeSuspect,
        Set<Alarm> alarms,
        Set<Status> states,
        JsonNode extras) {

    static Position of(Point point, Protocol protocol) {
        Location location = point.location(protocol);
        return new Position(
                point.dated() ? point.at() : null,
                point.receivedAt(),
                point.latitude(),
                point.longitude(),
                location.altitudeM(),
                location.speedKmh(),
                location.heading(),
                location.alarm(),
                location.status(),
                point.fixed(location),
                point.suspect(),
                location.alarms(),
                location.states(),
                protocol.toJson(location).withArrayProperty("extras"));
    }
}
