package dev.cartwheel.jt808.protocol.video;

import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Wire.Bcd;
import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import java.util.List;

/** The terminal parameters of JT/T 1078. */
public final class VideoParameters {
    public static final Key<Encoding> ENCODING = Key.of(0x0075, "videoEncoding", Encoding.class);
    public static final Key<Channels> CHANNELS = Key.of(0x0076, "videoChannels", Channels.class);
    public static final Key<ChannelEncodings> CHANNEL_ENCODINGS =
            Key.of(0x0077, "channelEncodings", ChannelEncodings.class);
    public static final Key<AlarmRecording> ALARM_RECORDING =
            Key.of(0x0079, "alarmRecording", AlarmRecording.class);
    public static final Key<Long> SUPPRESSED_ALARMS = Key.u32(0x007A, "suppressedVideoAlarms");
    public static final Key<ImageAnalysis> IMAGE_ANALYSIS =
            Key.of(0x007B, "imageAnalysis", ImageAnalysis.class);
    public static final Key<WakeUp> WAKE_UP = Key.of(0x007C, "wakeUp", WakeUp.class);

    private VideoParameters() {}

    /** {@code mode} is 0 CBR, 1 VBR, 2 ABR; {@code resolution} runs from 0, QCIF, to 6, 1080p. */
    public record StreamEncoding(
            @U8 int mode,
            @U8 int resolution,
            @U16 int keyFrameInterval,
            @U8 int framesPerSecond,
            @U32 long kbitPerSecond) {}

    public record Encoding(
            StreamEncoding live, StreamEncoding stored, @U16 int overlay, @U8 int audioOutput) {}

    public record Channels(
            @U8 int audioVideoCount, @U8 int audioCount, @U8 int videoCount, List<Channel> items) {}

    /** {@code type} is 0 both, 1 audio, 2 video. */
    public record Channel(
            @U8 int physicalChannel, @U8 int channel, @U8 int type, @U8 int panTilt) {}

    public record ChannelEncodings(@Counted(1) List<ChannelEncoding> items) {}

    public record ChannelEncoding(
            @U8 int channel, StreamEncoding live, StreamEncoding stored, @U16 int overlay) {}

    public record AlarmRecording(
            @U8 int storagePercent, @U8 int longestMinutes, @U8 int leadMinutes) {}

    public record ImageAnalysis(@U8 int permittedPassengers, @U8 int fatigueThreshold) {}

    /** The first four are sets of bits; there are always four periods. */
    public record WakeUp(
            @U8 int modes,
            @U8 int conditions,
            @U8 int days,
            @U8 int enabledPeriods,
            @Sized(16) List<WakePeriod> periods) {}

    /** Times are {@code hhmm}. */
    public record WakePeriod(@Sized(2) @Bcd String wake, @Sized(2) @Bcd String sleep) {}
}
