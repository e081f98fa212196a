package dev.cartwheel.jt808.fleet;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The settings under {@code cartwheel.fleet}.
 *
 * @param retention of positions, alarms, photos and ended commands; null keeps them for ever
 * @param commandTimeout the first wait for a terminal's reply
 * @param commandExpiry how long a command waits for its terminal to be online
 * @param speedLimitKmh wherever no geofence sets a lower one
 */
@ConfigurationProperties("cartwheel.fleet")
public record FleetSettings(
        @DurationUnit(ChronoUnit.DAYS) @Nullable Duration retention,
        @DefaultValue("10s") Duration commandTimeout,
        @DefaultValue("2") int commandResends,
        @DefaultValue("24h") Duration commandExpiry,
        @DefaultValue("100") int maxOpenCommands,
        @DefaultValue("100000") int maxGeofences,
        @DefaultValue("120") int speedLimitKmh) {

    public FleetSettings {
        if (speedLimitKmh < 5) {
            throw new IllegalArgumentException("speed-limit-kmh must be 5 or more");
        }
        if (retention != null && retention.toDays() < 1) {
            throw new IllegalArgumentException(
                    "retention must be a day or more; leave it unset to keep everything");
        }
    }
}
