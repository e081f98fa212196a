package dev.cartwheel.jt808.protocol.safety;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Prefixed;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.Trailing;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Messages that fetch an alarm's attachments. {@code type} of a file is 0 image, 1 audio, 2 video,
 * 3 text, 4 other. A file's name is the terminal's choice and is not safe to use as a path.
 */
public sealed interface SafetyMessage extends Message {
    @Id(0x9208)
    record RequestAttachments(
            @Prefixed(1) String host,
            @U16 int tcpPort,
            @U16 @Default int udpPort,
            AlarmMark mark,
            @Sized(32) String alarmNumber,
            @Sized(16) @Default Bytes reserved,
            @Nullable Dialect layout)
            implements SafetyMessage {}

    /** {@code type} is 0 for a first attempt and 1 for a resumed one. */
    @Id(0x1210)
    record AttachmentList(
            @Sized({7, 30}) String terminalId,
            AlarmMark mark,
            @Sized(32) String alarmNumber,
            @U8 int type,
            @Trailing @Counted(1) @Nullable List<Attachment> items,
            @Nullable Dialect layout)
            implements SafetyMessage {}

    record Attachment(@Prefixed(1) String name, @U32 long size) {}

    @Id(0x1211)
    record AttachmentStart(@Prefixed(1) String name, @U8 int type, @U32 long size)
            implements SafetyMessage {}

    @Id(value = 0x1212, reply = 0x9212)
    record AttachmentEnd(@Prefixed(1) String name, @U8 int type, @U32 long size)
            implements SafetyMessage {}

    /** {@code result} is 0 when the file is complete, and 1 when the listed ranges are missing. */
    @Id(value = 0x9212, reply = Id.NONE)
    record AttachmentEndReply(
            @Prefixed(1) String name,
            @U8 int type,
            @U8 int result,
            @Counted(1) @Default List<Range> items)
            implements SafetyMessage {}

    record Range(@U32 long offset, @U32 long length) {}
}
