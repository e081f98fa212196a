package dev.cartwheel.jt808.protocol.safety;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Degrees;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The additional items of Su-biao. {@code phase} is 0 not applicable, 1 start, 2 end. */
public final class SafetyItems {
    public static final Key<AssistanceAlarm> ADAS = Key.of(0x64, "adas", AssistanceAlarm.class);
    public static final Key<DriverAlarm> DSM = Key.of(0x65, "dsm", DriverAlarm.class);
    public static final Key<TyreAlarm> TPMS = Key.of(0x66, "tpms", TyreAlarm.class);
    public static final Key<BlindSpotAlarm> BSD = Key.of(0x67, "bsd", BlindSpotAlarm.class);

    private SafetyItems() {}

    /** Where and when. The hemispheres are those of the enclosing location. */
    public record AlarmContext(
            @U8 int speedKmh,
            @U16 int altitudeM,
            @Degrees(negativeBit = 2) double latitude,
            @Degrees(negativeBit = 3) double longitude,
            @Nullable Instant time,
            @U16 int vehicleState,
            AlarmMark mark) {}

    /**
     * An alarm of the driver assistance system.
     *
     * @param type 1 forward collision, 2 lane departure, 3 too close, 4 pedestrian, 5 frequent lane
     *     changes, 6 sign limit exceeded, 7 obstacle, 0x10 sign recognised, 0x11 snapshot
     */
    public record AssistanceAlarm(
            @U32 long alarmId,
            @U8 int phase,
            @U8 int type,
            @U8 int level,
            @U8 int leadSpeedKmh,
            @U8 int headway100ms,
            @U8 int departureSide,
            @U8 int signType,
            @U8 int signValue,
            AlarmContext context,
            @Nullable Dialect layout) {}

    /**
     * An alarm of the driver monitoring system.
     *
     * @param type 1 fatigue, 2 phone, 3 smoking, 4 distraction, 5 driver abnormal, 0x10 snapshot,
     *     0x11 driver changed
     */
    public record DriverAlarm(
            @U32 long alarmId,
            @U8 int phase,
            @U8 int type,
            @U8 int level,
            @U8 int fatigue,
            @Sized(4) @Default Bytes reserved,
            AlarmContext context,
            @Nullable Dialect layout) {}

    public record TyreAlarm(
            @U32 long alarmId,
            @U8 int phase,
            AlarmContext context,
            @Counted(1) List<Tyre> tyres,
            @Nullable Dialect layout) {}

    /**
     * One tyre, counted in a zigzag from 0 at the front left.
     *
     * @param alarm bit 0 periodic report, 1 pressure high, 2 pressure low, 3 hot, 4 sensor fault, 5
     *     imbalance, 6 slow leak, 7 battery low
     */
    public record Tyre(
            @U8 int position,
            @U16 int alarm,
            @U16 int pressureKpa,
            @U16 int temperatureC,
            @U16 int batteryPercent) {}

    /** {@code type} is an approach from 1 behind, 2 the left rear, 3 the right rear. */
    public record BlindSpotAlarm(
            @U32 long alarmId,
            @U8 int phase,
            @U8 int type,
            AlarmContext context,
            @Nullable Dialect layout) {}
}
