package dev.cartwheel.jt808.protocol.video;

import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Wire.Trailing;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import org.jspecify.annotations.Nullable;

/** The additional items of JT/T 1078. */
public final class VideoItems {
    /**
     * Bit 0 signal lost, 1 view blocked, 2 storage fault, 3 other fault, 4 bus overloaded, 5
     * abnormal driving, 6 alarm recordings at their limit.
     */
    public static final Key<Long> VIDEO_ALARM = Key.u32(0x14, "videoAlarm");

    /** Bit k is channel k + 1. */
    public static final Key<Long> SIGNAL_LOST = Key.u32(0x15, "signalLostChannels");

    /** Bit k is channel k + 1. */
    public static final Key<Long> VIEW_BLOCKED = Key.u32(0x16, "blockedChannels");

    /** Bits 0 to 11 are the main units, and 12 to 15 the backups. */
    public static final Key<Integer> STORAGE_FAULTS = Key.u16(0x17, "storageFaults");

    public static final Key<AbnormalDriving> ABNORMAL_DRIVING =
            Key.of(0x18, "abnormalDriving", AbnormalDriving.class);

    private VideoItems() {}

    /** {@code behaviour} has bit 0 for fatigue, 1 for phone and 2 for smoking. */
    public record AbnormalDriving(@U16 int behaviour, @Trailing @U8 @Nullable Integer fatigue) {}
}
