package dev.cartwheel.jt808.fleet.alarm;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.cartwheel.jt808.fleet.track.Arrival;
import dev.cartwheel.jt808.fleet.track.Point;
import dev.cartwheel.jt808.protocol.location.Alarm;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One alarm bit, from the report that set it to the report that cleared it.
 *
 * @param commandId of the 0x8203 that acknowledging it queued
 */
record RaisedAlarm(
        @JsonFormat(shape = JsonFormat.Shape.STRING) long id,
        String terminal,
        Alarm type,
        @JsonIgnore long reportDigest,
        @JsonIgnore int reportSerial,
        Instant raisedAt,
        Instant receivedAt,
        @Nullable Double latitude,
        @Nullable Double longitude,
        @Nullable Instant clearedAt,
        @Nullable Instant acknowledgedAt,
        @Nullable String acknowledgedBy,
        @JsonFormat(shape = JsonFormat.Shape.STRING) @Nullable Long commandId) {

    /** An alarm out of a backlog is over already, or a later report would have raised it. */
    static RaisedAlarm of(long id, Alarm type, Arrival arrival) {
        Point point = arrival.report().point();
        return new RaisedAlarm(
                id,
                point.terminal(),
                type,
                point.digest(),
                arrival.report().serial(),
                point.at(),
                point.receivedAt(),
                point.latitude(),
                point.longitude(),
                arrival.late() ? point.at() : null,
                null,
                null,
                null);
    }
}
