package dev.cartwheel.jt808.protocol.location;

import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Prefixed;
import dev.cartwheel.jt808.protocol.layout.Wire.Trailing;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.Reply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Messages about positions and alarms, besides the {@link Location} report itself. */
public sealed interface LocationMessage extends Message {
    /** Several reports at once. {@code type} is 1 when they were stored while out of coverage. */
    @Id(0x0704)
    record LocationBatch(
            @U8 int type, @Counted(value = 2, before = "type") List<@Prefixed(2) Location> items)
            implements LocationMessage {}

    @Id(value = 0x8201, reply = 0x0201)
    record QueryLocation() implements LocationMessage {}

    @Id(value = 0x0201, reply = Id.NONE)
    record LocationReply(@U16 int replySerial, Location location)
            implements LocationMessage, Reply {}

    /** Asks for reports at another interval for a while. An interval of 0 stops that. */
    @Id(0x8202)
    record TrackTemporarily(@U16 int intervalS, @Trailing @U32 @Nullable Long validityS)
            implements LocationMessage {}

    /**
     * Clears alarms that wait for a person.
     *
     * @param alarmSerial the serial of the report that raised them, or 0 for all of their kind
     * @param alarm bits out of {@link Alarm#CONFIRMABLE}
     */
    @Id(0x8203)
    record ConfirmAlarm(@U16 @Default int alarmSerial, @U32 long alarm)
            implements LocationMessage {}
}
