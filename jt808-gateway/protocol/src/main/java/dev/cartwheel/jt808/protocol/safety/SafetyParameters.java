package dev.cartwheel.jt808.protocol.safety;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;

/**
 * The terminal parameters of Su-biao. A field of all ones leaves its setting unchanged. An alarm is
 * of level 2 above its {@code levelSpeedKmh}.
 */
public final class SafetyParameters {
    public static final Key<Assistance> ADAS = Key.of(0xF364, "adas", Assistance.class);
    public static final Key<DriverMonitoring> DSM = Key.of(0xF365, "dsm", DriverMonitoring.class);
    public static final Key<TyreMonitoring> TPMS = Key.of(0xF366, "tpms", TyreMonitoring.class);
    public static final Key<BlindSpot> BSD = Key.of(0xF367, "bsd", BlindSpot.class);

    private SafetyParameters() {}

    /** What both camera systems start with. */
    public record Camera(
            @U8 int enablingSpeedKmh,
            @U8 int volume,
            @U8 int snapshotPolicy,
            @U16 int snapshotIntervalS,
            @U16 int snapshotIntervalM,
            @U8 int photoCount,
            @U8 int photoInterval100ms,
            @U8 int photoSize,
            @U8 int videoSize,
            @U32 long enabledAlarms,
            @U32 long enabledEvents) {}

    /** What is recorded round an alarm. */
    public record Clip(@U8 int videoS, @U8 int photoCount, @U8 int photoInterval100ms) {}

    public record Trigger(@U8 int levelSpeedKmh, Clip clip) {}

    public record TimedTrigger(@U8 int threshold100ms, @U8 int levelSpeedKmh, Clip clip) {}

    public record LaneChanges(@U8 int windowS, @U8 int count, @U8 int levelSpeedKmh, Clip clip) {}

    public record Pedestrian(@U8 int threshold100ms, @U8 int activeBelowKmh, Clip clip) {}

    public record Assistance(
            Camera camera,
            @Sized(1) @Default Bytes reserved,
            TimedTrigger obstacle,
            LaneChanges laneChanges,
            Trigger laneDeparture,
            TimedTrigger forwardCollision,
            Pedestrian pedestrian,
            TimedTrigger headway,
            @U8 int signPhotoCount,
            @U8 int signPhotoInterval100ms,
            @Sized(4) @Default Bytes trailer) {}

    public record DriverMonitoring(
            Camera camera,
            @U16 int smokingHoldOffS,
            @U16 int phoneHoldOffS,
            @Sized(3) @Default Bytes reserved,
            Trigger fatigue,
            Trigger phone,
            Trigger smoking,
            Trigger distraction,
            Trigger abnormal,
            @U8 int driverRecognition,
            @Sized(2) @Default Bytes trailer) {}

    /** {@code unit} is 0 kg/cm2, 1 bar, 2 kPa, 3 psi. */
    public record TyreMonitoring(
            @Sized(12) String tyreModel,
            @U16 int unit,
            @U16 int normalPressure,
            @U16 int imbalancePercent,
            @U16 int slowLeakPercent,
            @U16 int lowPressure,
            @U16 int highPressure,
            @U16 int maxTemperatureC,
            @U16 int batteryPercent,
            @U16 int reportIntervalS,
            @Sized(6) @Default Bytes reserved) {}

    public record BlindSpot(@U8 int rearS, @U8 int sideRearS) {}
}
