package dev.cartwheel.jt808.protocol.location;

import dev.cartwheel.jt808.protocol.layout.Entry;
import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Table;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Degrees;
import dev.cartwheel.jt808.protocol.layout.Wire.Derived;
import dev.cartwheel.jt808.protocol.layout.Wire.Keyed;
import dev.cartwheel.jt808.protocol.layout.Wire.Selector;
import dev.cartwheel.jt808.protocol.layout.Wire.Tenths;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A position report, and the position inside other messages. Values are as the terminal sent them:
 * without a fix the coordinates mean nothing, and they may lie outside the globe.
 *
 * @param latitude degrees, negative when {@link Status#SOUTH} is set
 * @param longitude degrees, negative when {@link Status#WEST} is set
 * @param time read as UTC+8; null when the terminal sent no real date
 * @param extras the additional items in wire order; see {@link Items}
 */
@Id(Location.ID)
public record Location(
        @U32 long alarm,
        @U32 @Selector long status,
        @Degrees(negativeBit = 2) double latitude,
        @Degrees(negativeBit = 3) double longitude,
        @U16 int altitudeM,
        @U16 @Tenths double speedKmh,
        @U16 int heading,
        @Nullable Instant time,
        @Keyed(Table.ITEMS) @Default List<Entry<?>> extras)
        implements Message {
    public static final int ID = 0x0200;

    /** The length of a location without additional items. */
    public static final int BASIC_BYTES = 28;

    @Derived
    public boolean fixed() {
        return Status.FIXED.isSetIn(status);
    }

    @Derived
    public Set<Alarm> alarms() {
        return Bit.setIn(alarm, Alarm.class);
    }

    @Derived
    public Set<Status> states() {
        return Bit.setIn(status, Status.class);
    }

    /** The first additional item under a key. */
    public <T> Optional<T> extra(Key<T> key) {
        return key.findIn(extras);
    }

    /** This location without its additional items, as media messages carry it. */
    public Location basic() {
        return new Location(
                alarm, status, latitude, longitude, altitudeM, speedKmh, heading, time, List.of());
    }
}
