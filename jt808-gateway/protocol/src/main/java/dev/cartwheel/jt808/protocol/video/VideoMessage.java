package dev.cartwheel.jt808.protocol.video;

import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Prefixed;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.Reply;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages of JT/T 1078. */
public sealed interface VideoMessage extends Message {
    @Id(value = 0x9003, reply = 0x1003)
    record QueryVideoProperties() implements VideoMessage {}

    @Id(value = 0x1003, reply = Id.NONE)
    record VideoProperties(
            @U8 int audioCodec,
            @U8 int audioChannels,
            @U8 int sampleRate,
            @U8 int audioBitDepth,
            @U16 int audioFrameLength,
            @U8 int audioOutput,
            @U8 int videoCodec,
            @U8 int maxAudioChannels,
            @U8 int maxVideoChannels)
            implements VideoMessage {}

    @Id(0x1005)
    record PassengerCount(
            @Nullable Instant startTime,
            @Nullable Instant endTime,
            @U16 int boarded,
            @U16 int alighted)
            implements VideoMessage {}

    /**
     * Asks for a live stream.
     *
     * @param mediaType 0 both, 1 video, 2 intercom, 3 listen, 4 broadcast, 5 pass-through
     * @param streamType 0 main, 1 sub
     */
    @Id(0x9101)
    record StartLive(
            @Prefixed(1) String host,
            @U16 int tcpPort,
            @U16 @Default int udpPort,
            @U8 int channel,
            @U8 int mediaType,
            @U8 int streamType)
            implements VideoMessage {}

    /** {@code command} is 0 close, 1 switch stream, 2 pause, 3 resume, 4 end the intercom. */
    @Id(0x9102)
    record ControlLive(
            @U8 int channel,
            @U8 int command,
            @U8 @Default int closeType,
            @U8 @Default int streamType)
            implements VideoMessage {}

    @Id(0x9105)
    record StreamStatus(@U8 int channel, @U8 int packetLossPercent) implements VideoMessage {}

    /**
     * Which recordings are meant. Zero and null match everything.
     *
     * @param videoAlarm bits as in {@link VideoItems#VIDEO_ALARM}; the high half of a 64-bit mask
     * @param alarm bits as in a location; the low half
     * @param mediaType 0 both, 1 audio, 2 video, 3 video with or without audio
     * @param streamType 1 main, 2 sub
     * @param storageType 1 main, 2 backup
     */
    record Footage(
            @U8 int channel,
            @Nullable Instant startTime,
            @Nullable Instant endTime,
            @U32 @Default long videoAlarm,
            @U32 @Default long alarm,
            @U8 @Default int mediaType,
            @U8 @Default int streamType,
            @U8 @Default int storageType) {}

    @Id(value = 0x9205, reply = 0x1205)
    record ListRecordings(Footage footage) implements VideoMessage {}

    @Id(0x1205)
    record Recordings(@U16 int replySerial, @Counted(4) List<Recording> items)
            implements VideoMessage, Reply {}

    record Recording(Footage footage, @U32 long size) {}

    /** {@code playbackMode} is 0 normal, 1 fast forward, 2 rewind, 3 key frames, 4 one frame. */
    @Id(value = 0x9201, reply = 0x1205)
    record StartPlayback(
            @Prefixed(1) String host,
            @U16 int tcpPort,
            @U16 @Default int udpPort,
            @U8 int channel,
            @U8 int mediaType,
            @U8 int streamType,
            @U8 int storageType,
            @U8 int playbackMode,
            @U8 int playbackSpeed,
            @Nullable Instant startTime,
            @Nullable Instant endTime)
            implements VideoMessage {}

    /**
     * {@code command} is 0 start, 1 pause, 2 end, 3 fast forward, 4 rewind, 5 seek, 6 key frames.
     */
    @Id(0x9202)
    record ControlPlayback(
            @U8 int channel,
            @U8 int command,
            @U8 @Default int playbackSpeed,
            @Nullable Instant seekTime)
            implements VideoMessage {}

    /** {@code links} has bit 0 for Wi-Fi, 1 for LAN and 2 for cellular. */
    @Id(0x9206)
    record UploadRecordings(
            @Prefixed(1) String host,
            @U16 int port,
            @Prefixed(1) String username,
            @Prefixed(1) String password,
            @Prefixed(1) String path,
            Footage footage,
            @U8 int links)
            implements VideoMessage {}

    /** {@code result} is 0 done, 1 failed. */
    @Id(0x1206)
    record UploadFinished(@U16 int replySerial, @U8 int result) implements VideoMessage, Reply {}

    /** Pauses (0), resumes (1) or cancels (2) the upload that a 0x9206 with this serial began. */
    @Id(0x9207)
    record ControlUpload(@U16 int uploadSerial, @U8 int command) implements VideoMessage {}

    /** {@code direction} is 0 stop, 1 up, 2 down, 3 left, 4 right. */
    @Id(0x9301)
    record PanTilt(@U8 int channel, @U8 int direction, @U8 int speed) implements VideoMessage {}

    /** {@code action} is 0 increase, 1 decrease. */
    @Id(0x9302)
    record Focus(@U8 int channel, @U8 int action) implements VideoMessage {}

    /** {@code action} is 0 increase, 1 decrease. */
    @Id(0x9303)
    record Iris(@U8 int channel, @U8 int action) implements VideoMessage {}

    /** {@code action} is 0 off, 1 on. */
    @Id(0x9304)
    record Wiper(@U8 int channel, @U8 int action) implements VideoMessage {}

    /** {@code action} is 0 off, 1 on. */
    @Id(0x9305)
    record InfraredLight(@U8 int channel, @U8 int action) implements VideoMessage {}

    /** {@code action} is 0 increase, 1 decrease. */
    @Id(0x9306)
    record Zoom(@U8 int channel, @U8 int action) implements VideoMessage {}
}
