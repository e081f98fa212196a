package dev.cartwheel.jt808.protocol.location;

import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Wire.Selector;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.layout.Wire.UnlessValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The additional items of JT/T 808. */
public final class Items {
    public static final Key<Double> MILEAGE_KM = Key.tenths32(0x01, "mileageKm");
    public static final Key<Double> FUEL_L = Key.tenths16(0x02, "fuelL");
    public static final Key<Double> RECORDER_SPEED_KMH = Key.tenths16(0x03, "recorderSpeedKmh");
    public static final Key<Integer> ALARM_EVENT_ID = Key.u16(0x04, "alarmEventId");
    public static final Key<TyrePressures> TYRE_PRESSURES =
            Key.of(0x05, "tyrePressures", TyrePressures.class);
    public static final Key<Integer> TEMPERATURE_C = Key.signed16(0x06, "temperatureC");
    public static final Key<Overspeed> OVERSPEED = Key.of(0x11, "overspeed", Overspeed.class);
    public static final Key<Crossing> CROSSING = Key.of(0x12, "crossing", Crossing.class);
    public static final Key<SegmentTime> SEGMENT_TIME =
            Key.of(0x13, "segmentTime", SegmentTime.class);

    /** See {@link Signal}. */
    public static final Key<Long> VEHICLE_SIGNALS = Key.u32(0x25, "vehicleSignals");

    /** Bit 0 is deep sleep and bit 1 sleep. */
    public static final Key<Integer> IO_STATUS = Key.u16(0x2A, "ioStatus");

    public static final Key<Analogue> ANALOGUE = Key.of(0x2B, "analogue", Analogue.class);
    public static final Key<Integer> SIGNAL_STRENGTH = Key.u8(0x30, "signalStrength");
    public static final Key<Integer> SATELLITES = Key.u8(0x31, "satellites");

    private Items() {}

    /** Thirty raw readings, front to back and left to right; 255 where there is no tyre. */
    public record TyrePressures(@Sized(30) List<@U8 Integer> readings) {}

    /**
     * {@code place} is 0 nowhere in particular, 1 a circle, 2 a rectangle, 3 a polygon, 4 a
     * segment.
     */
    public record Overspeed(@U8 @Selector int place, @UnlessValue(0) @U32 @Nullable Long placeId) {}

    /**
     * {@code place} is 1 a circle, 2 a rectangle, 3 a polygon, 4 a route; {@code direction} 0 in, 1
     * out.
     */
    public record Crossing(@U8 int place, @U32 long placeId, @U8 int direction) {}

    /** {@code result} is 0 too short, 1 too long. */
    public record SegmentTime(@U32 long segmentId, @U16 int seconds, @U8 int result) {}

    /** AD1 is the high half of the word, and so comes first. */
    public record Analogue(@U16 int ad1, @U16 int ad0) {}
}
