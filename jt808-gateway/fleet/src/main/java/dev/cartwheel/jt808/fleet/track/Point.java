package dev.cartwheel.jt808.fleet.track;

import dev.cartwheel.geo.Place;
import dev.cartwheel.jt808.fleet.registry.Calibration;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Location;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code track_point}. The first three components identify it.
 *
 * @param deviceTime the terminal's clock read as UTC+8, or the epoch if that was no date
 * @param at its place in the track: the corrected time, or for want of one the arrival
 * @param latitude in WGS-84; null if the report gave no place on the globe
 * @param batched whether it came in a 0x0704, and so may be old whatever its arrival says
 */
public record Point(
        String terminal,
        Instant deviceTime,
        long digest,
        Instant at,
        Instant receivedAt,
        @Nullable Double latitude,
        @Nullable Double longitude,
        boolean batched,
        String reportHex) {

    /** How far a terminal's clock may be ahead and still be believed. */
    static final Duration CLOCK_TOLERANCE = Duration.ofMinutes(1);

    record Key(String terminal, Instant deviceTime, long digest) {}

    /**
     * @param bytes what the location was decoded from
     */
    public static Point of(
            String terminal,
            Location location,
            Bytes bytes,
            Instant receivedAt,
            boolean batched,
            Calibration calibration) {
        Instant time = location.time();
        boolean nowhere =
                (location.latitude() == 0 && location.longitude() == 0)
                        || Math.abs(location.latitude()) > 90
                        || Math.abs(location.longitude()) > 180;
        Place place =
                calibration.datum().toWgs84(new Place(location.latitude(), location.longitude()));
        return new Point(
                terminal,
                time == null ? Instant.EPOCH : time,
                digestOf(bytes),
                time == null ? receivedAt : calibration.trueTime(time, receivedAt),
                receivedAt,
                nowhere ? null : place.latitude(),
                nowhere ? null : place.longitude(),
                batched,
                bytes.hex());
    }

    private static long digestOf(Bytes bytes) {
        try {
            return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(bytes.toArray()))
                    .getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    Location location(Protocol protocol) {
        return (Location) protocol.decode(Location.ID, Version.V2013, Bytes.ofHex(reportHex));
    }

    Key key() {
        return new Key(terminal, deviceTime, digest);
    }

    boolean dated() {
        return !deviceTime.equals(Instant.EPOCH);
    }

    /** Whether its time is no date, or lies in the future. */
    boolean suspect() {
        return !dated() || at.isAfter(receivedAt.plus(CLOCK_TOLERANCE));
    }

    boolean fixed(Location location) {
        return location.fixed() && latitude != null;
    }
}
