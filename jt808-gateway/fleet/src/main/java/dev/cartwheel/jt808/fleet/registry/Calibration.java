package dev.cartwheel.jt808.fleet.registry;

import dev.cartwheel.geo.Datum;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** How a terminal's reports must be read. */
public record Calibration(ZoneId timeZone, Datum datum) {
    public static final ZoneOffset STANDARD_ZONE = ZoneOffset.ofHours(8);
    public static final Calibration STANDARD = new Calibration(STANDARD_ZONE, Datum.WGS84);

    /**
     * @param asDecoded the terminal's clock, read as UTC+8
     * @param receivedAt settles the hour that repeats when summer time ends
     */
    public Instant trueTime(Instant asDecoded, Instant receivedAt) {
        return ZonedDateTime.ofLocal(
                        LocalDateTime.ofInstant(asDecoded, STANDARD_ZONE),
                        timeZone,
                        timeZone.getRules().getOffset(receivedAt))
                .toInstant();
    }
}
