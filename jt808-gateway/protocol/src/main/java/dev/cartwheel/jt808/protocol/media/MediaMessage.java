package dev.cartwheel.jt808.protocol.media;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.Trailing;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.Reply;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Messages that capture, find and upload media.
 *
 * <p>{@code mediaType} is 0 image, 1 audio, 2 video. {@code format} is 0 JPEG, 1 TIF, 2 MP3, 3 WAV,
 * 4 WMV. {@code event} is 0 a command, 1 a timer, 2 robbery, 3 collision, 4 door opened, 5 door
 * closed, 6 driving off, 7 a distance.
 */
public sealed interface MediaMessage extends Message {
    @Id(0x0800)
    record MediaEvent(
            @U32 long mediaId, @U8 int mediaType, @U8 int format, @U8 int event, @U8 int channel)
            implements MediaMessage {}

    /** A file, nearly always split into pieces. */
    @Id(value = 0x0801, reply = 0x8800)
    record MediaUpload(
            @U32 long mediaId,
            @U8 int mediaType,
            @U8 int format,
            @U8 int event,
            @U8 int channel,
            @Sized(Location.BASIC_BYTES) Location location,
            Bytes data)
            implements MediaMessage {}

    /** Ends an upload, or lists the indexes of the pieces that are missing from it. */
    @Id(value = 0x8800, reply = Id.NONE)
    record MediaUploadReply(
            @U32 long mediaId, @Trailing @Counted(1) @Nullable List<@U16 Integer> missing)
            implements MediaMessage {
        public static MediaUploadReply complete(long mediaId) {
            return new MediaUploadReply(mediaId, null);
        }
    }

    /**
     * Takes photos or records video now. A 2011 terminal answers with a general reply only.
     *
     * @param command 0 to stop, 0xFFFF to record, else the number of photos
     * @param seconds between photos, or of video
     * @param save 1 to store, 0 to upload at once
     * @param quality from 1, the best, to 10
     */
    @Id(value = 0x8801, reply = 0x0805)
    record Capture(
            @U8 int channel,
            @U16 @Default("1") int command,
            @U16 @Default int seconds,
            @U8 @Default int save,
            @U8 @Default("2") int resolution,
            @U8 @Default("5") int quality,
            @U8 @Default("128") int brightness,
            @U8 @Default("64") int contrast,
            @U8 @Default("64") int saturation,
            @U8 @Default("128") int chroma)
            implements MediaMessage {}

    /** {@code result} is 0 done, 1 failed, 2 no such channel. */
    @Id(value = 0x0805, reply = Id.NONE)
    record CaptureReply(
            @U16 int replySerial,
            @U8 int result,
            @Trailing @Counted(2) @Nullable List<@U32 Long> ids)
            implements MediaMessage, Reply {}

    /** Channel 0 and null times match everything. */
    @Id(value = 0x8802, reply = 0x0802)
    record SearchMedia(
            @U8 int mediaType,
            @U8 int channel,
            @U8 int event,
            @Nullable Instant startTime,
            @Nullable Instant endTime)
            implements MediaMessage {}

    @Id(value = 0x0802, reply = Id.NONE)
    record SearchMediaReply(@U16 int replySerial, @Counted(2) List<StoredMedia> items)
            implements MediaMessage, Reply {}

    record StoredMedia(
            @U32 long mediaId,
            @U8 int mediaType,
            @U8 int channel,
            @U8 int event,
            @Sized(Location.BASIC_BYTES) Location location) {}

    /** {@code delete} is 1 to remove the files once they are uploaded. */
    @Id(0x8803)
    record UploadStoredMedia(
            @U8 int mediaType,
            @U8 int channel,
            @U8 int event,
            @Nullable Instant startTime,
            @Nullable Instant endTime,
            @U8 @Default int delete)
            implements MediaMessage {}

    /** {@code command} is 0 stop, 1 start; {@code sampleRate} 0 to 3 for 8, 11, 23 and 32 kHz. */
    @Id(0x8804)
    record RecordAudio(@U8 int command, @U16 int seconds, @U8 int save, @U8 int sampleRate)
            implements MediaMessage {}

    @Id(0x8805)
    record UploadOneMedia(@U32 long mediaId, @U8 @Default int delete) implements MediaMessage {}
}
