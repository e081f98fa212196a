package dev.cartwheel.jt808.protocol.location;

import java.util.stream.Stream;

/** The alarm bits of a location, from bit 0. */
public enum Alarm implements Bit {
    EMERGENCY,
    OVERSPEED,
    FATIGUE,
    DANGER,
    GNSS_FAULT,
    GNSS_ANTENNA_CUT,
    GNSS_ANTENNA_SHORTED,
    POWER_LOW,
    POWER_LOST,
    DISPLAY_FAULT,
    SPEECH_FAULT,
    CAMERA_FAULT,
    CARD_READER_FAULT,
    OVERSPEED_WARNING,
    FATIGUE_WARNING,
    BANNED_PERIOD,
    TYRE_PRESSURE,
    BLIND_SPOT_FAULT,
    DAILY_DRIVING_EXCEEDED,
    PARKED_TOO_LONG,
    AREA_CROSSED,
    ROUTE_CROSSED,
    SEGMENT_TIME,
    OFF_ROUTE,
    SPEED_SENSOR_FAULT,
    FUEL_ABNORMAL,
    STOLEN,
    UNAUTHORISED_IGNITION,
    UNAUTHORISED_MOVEMENT,
    COLLISION,
    ROLLOVER,
    UNAUTHORISED_DOOR;

    /** The bits that a 0x8203 can confirm. The others last as long as their cause. */
    public static final long CONFIRMABLE =
            Stream.of(
                            EMERGENCY,
                            DANGER,
                            AREA_CROSSED,
                            ROUTE_CROSSED,
                            SEGMENT_TIME,
                            UNAUTHORISED_IGNITION,
                            UNAUTHORISED_MOVEMENT)
                    .mapToLong(Bit::mask)
                    .sum();
}
