package dev.cartwheel.jt808.protocol.driver;

import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.layout.Wire.AtMost;
import dev.cartwheel.jt808.protocol.layout.Wire.Bcd;
import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Prefixed;
import dev.cartwheel.jt808.protocol.layout.Wire.Since;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.Trailing;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.Reply;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Messages to and from the person at the wheel. Where a list is set, {@code action} is 0 clear, 1
 * replace, 2 append, 3 modify.
 */
public sealed interface DriverMessage extends Message {
    /**
     * Shows or speaks a text.
     *
     * @param flags bit 2 display, bit 3 speak; urgent is 1 in the low two bits before 2019, and 2
     *     since
     * @param type 1 notice, 2 service
     */
    @Id(0x8300)
    record ShowText(
            @U8 @Default("4") int flags,
            @Since(Version.V2019) @U8 @Default("1") @Nullable Integer type,
            @AtMost(1024) String text)
            implements DriverMessage {}

    /** Sets the events that a driver can report. Action 4 deletes those listed. */
    @Id(0x8301)
    record SetEvents(@U8 int action, @Trailing @Counted(1) @Nullable List<Event> items)
            implements DriverMessage {}

    record Event(@U8 int id, @Prefixed(1) @Default String text) {}

    @Id(0x0301)
    record EventReport(@U8 int eventId) implements DriverMessage {}

    /** The general reply confirms receipt; an {@link Answer} follows when the driver chooses. */
    @Id(0x8302)
    record Question(@U8 int flags, @Prefixed(1) String text, List<Choice> items)
            implements DriverMessage {}

    record Choice(@U8 int id, @Prefixed(2) String text) {}

    @Id(0x0302)
    record Answer(@U16 int replySerial, @U8 int answerId) implements DriverMessage, Reply {}

    @Id(0x8303)
    record SetInformationMenu(@U8 int action, @Trailing @Counted(1) @Nullable List<MenuItem> items)
            implements DriverMessage {}

    record MenuItem(@U8 int type, @Prefixed(2) String name) {}

    /** {@code action} is 0 cancel, 1 subscribe. */
    @Id(0x0303)
    record Subscribe(@U8 int type, @U8 int action) implements DriverMessage {}

    @Id(0x8304)
    record Information(@U8 int type, @Prefixed(2) String text) implements DriverMessage {}

    /** {@code type} is 0 a normal call, 1 listen only. */
    @Id(0x8400)
    record CallBack(@U8 int type, @AtMost(20) String phone) implements DriverMessage {}

    @Id(0x8401)
    record SetPhoneBook(@U8 int action, @Trailing @Counted(1) @Nullable List<Contact> items)
            implements DriverMessage {}

    /** {@code flags} is 1 incoming, 2 outgoing, 3 both. */
    record Contact(@U8 int flags, @Prefixed(1) String phone, @Prefixed(1) String name) {}

    @Id(value = 0x8702, reply = 0x0702)
    record QueryDriver() implements DriverMessage {}

    /** What 2011 terminals send under the id of {@link DriverCard}. */
    @Id(0x0702)
    record DriverIdentity2011(
            @Prefixed(1) String name,
            @Sized(20) String idCard,
            @Sized(40) String licence,
            @Prefixed(1) String issuer)
            implements DriverMessage {}

    /**
     * A driver's card went in or out.
     *
     * @param cardState 1 in, 2 out
     * @param readResult 0 good, 1 key check failed, 2 locked, 3 pulled, 4 data check failed
     * @param validUntil {@code YYYYMMDD}
     */
    @Id(0x0702)
    record DriverCard(
            @U8 int cardState,
            @Nullable Instant time,
            @Trailing @U8 @Nullable Integer readResult,
            @Trailing @Prefixed(1) @Nullable String name,
            @Trailing @Sized(20) @Nullable String licence,
            @Trailing @Prefixed(1) @Nullable String issuer,
            @Trailing @Sized(4) @Bcd @Nullable String validUntil,
            @Trailing @Since(Version.V2019) @Sized(20) @Nullable String idCard,
            @Trailing @Since(Version.V2019) @U8 @Nullable Integer faceMatch,
            @Trailing @Since(Version.V2019) @Sized(20) @Nullable String uid)
            implements DriverMessage {
        public DriverCard {
            // Any other first byte is the length of a name, in the 2011 layout.
            if (cardState != 1 && cardState != 2)
                throw new FieldException("cardState", "must be 1 or 2");
        }
    }
}
