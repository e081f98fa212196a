package dev.cartwheel.jt808.protocol.location;

/** The status bits of a location, from bit 0. */
public enum Status implements Bit {
    IGNITION_ON,
    FIXED,
    SOUTH,
    WEST,
    OUT_OF_SERVICE,
    OBFUSCATED,
    FORWARD_COLLISION_WARNING,
    LANE_DEPARTURE_WARNING,
    /** Alone, half loaded. */
    LOADED,
    /** Set together with {@link #LOADED}. */
    FULLY_LOADED,
    FUEL_CUT,
    ELECTRICS_CUT,
    DOORS_LOCKED,
    FRONT_DOOR_OPEN,
    MIDDLE_DOOR_OPEN,
    REAR_DOOR_OPEN,
    DRIVER_DOOR_OPEN,
    CUSTOM_DOOR_OPEN,
    USING_GPS,
    USING_BEIDOU,
    USING_GLONASS,
    USING_GALILEO,
    MOVING;

    /** The {@link #SOUTH} and {@link #WEST} bits that a location at this point must have. */
    public static long hemispheres(double latitude, double longitude) {
        return (latitude < 0 ? SOUTH.mask() : 0) | (longitude < 0 ? WEST.mask() : 0);
    }
}
