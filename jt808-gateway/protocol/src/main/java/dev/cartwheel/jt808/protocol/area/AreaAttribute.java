package dev.cartwheel.jt808.protocol.area;

import dev.cartwheel.jt808.protocol.location.Bit;

/** The attribute bits of an area. A route has the window and the four notices. */
public enum AreaAttribute implements Bit {
    WINDOW,
    SPEED_LIMIT,
    TELL_DRIVER_ON_ENTRY,
    TELL_PLATFORM_ON_ENTRY,
    TELL_DRIVER_ON_EXIT,
    TELL_PLATFORM_ON_EXIT,
    SOUTH,
    WEST,
    DOORS_STAY_SHUT,
    RADIO_OFF_INSIDE {
        @Override
        public long mask() {
            return 1 << 14;
        }
    },
    DETAILED_GNSS_INSIDE {
        @Override
        public long mask() {
            return 1 << 15;
        }
    }
}
