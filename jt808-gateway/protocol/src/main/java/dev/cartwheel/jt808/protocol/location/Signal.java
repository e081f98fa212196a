package dev.cartwheel.jt808.protocol.location;

/** The bits of {@link Items#VEHICLE_SIGNALS}, from bit 0. */
public enum Signal implements Bit {
    LOW_BEAM,
    HIGH_BEAM,
    RIGHT_INDICATOR,
    LEFT_INDICATOR,
    BRAKE,
    REVERSE,
    FOG_LAMP,
    MARKER_LAMP,
    HORN,
    AIR_CONDITIONING,
    NEUTRAL,
    RETARDER,
    ABS,
    HEATER,
    CLUTCH
}
