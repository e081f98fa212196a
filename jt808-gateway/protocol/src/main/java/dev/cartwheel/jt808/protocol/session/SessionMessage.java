package dev.cartwheel.jt808.protocol.session;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Padding;
import dev.cartwheel.jt808.protocol.layout.Wire.Prefixed;
import dev.cartwheel.jt808.protocol.layout.Wire.Since;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.layout.Wire.Utc;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.Reply;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Messages that open, keep and end a session. */
public sealed interface SessionMessage extends Message {
    /** The terminal's general reply; see {@link Result}. */
    @Id(value = 0x0001, reply = Id.NONE)
    record TerminalReply(@U16 int replySerial, @U16 int replyId, @U8 int result)
            implements SessionMessage, Reply {}

    /** The platform's general reply; see {@link Result}. */
    @Id(value = 0x8001, reply = Id.NONE)
    record PlatformReply(@U16 int replySerial, @U16 int replyId, @U8 int result)
            implements SessionMessage, Reply {}

    /** Empty by the standard; some terminals add battery and signal bytes. */
    @Id(0x0002)
    record Heartbeat(@Default Bytes vendor) implements SessionMessage {
        public Heartbeat() {
            this(Bytes.EMPTY);
        }
    }

    /** Ends the binding of terminal and vehicle. It is not an ordinary disconnect. */
    @Id(0x0003)
    record Deregister() implements SessionMessage {}

    @Id(value = 0x0004, reply = 0x8004)
    record QueryServerTime() implements SessionMessage {}

    @Id(value = 0x8004, reply = Id.NONE)
    record ServerTime(@Utc Instant time) implements SessionMessage {}

    @Id(0x8204)
    record LinkCheck() implements SessionMessage {}

    /** The platform asks for pieces, by index, of the message whose piece 1 had this serial. */
    @Id(value = 0x8003, reply = Id.NONE)
    record PlatformResendRequest(
            @U16 int firstSerial, @Counted(value = 1, in2019 = 2) List<@U16 Integer> indexes)
            implements SessionMessage {}

    /** The terminal asks for pieces, by index, of the message whose piece 1 had this serial. */
    @Id(value = 0x0005, reply = Id.NONE)
    record TerminalResendRequest(
            @U16 int firstSerial, @Counted(value = 1, in2019 = 2) List<@U16 Integer> indexes)
            implements SessionMessage {}

    /**
     * Asks for an authentication code.
     *
     * @param plate the VIN when {@code plateColor} is 0
     * @param layout which edition's widths the body has; null to follow the version encoded for
     */
    @Id(value = 0x0100, reply = 0x8100)
    record Register(
            @U16 int province,
            @U16 int city,
            @Sized({5, 5, 11}) String manufacturer,
            @Sized(
                            value = {8, 20, 30},
                            padding = {Padding.SPACES, Padding.ZEROS, Padding.LEADING_ZEROS})
                    String model,
            @Sized({7, 7, 30}) String terminalId,
            @U8 int plateColor,
            String plate,
            @Nullable RegisterLayout layout)
            implements SessionMessage {}

    /** Carries the authentication code when the result is {@link #SUCCESS}. */
    @Id(value = 0x8100, reply = Id.NONE)
    record RegisterReply(@U16 int replySerial, @U8 int result, @Default String authCode)
            implements SessionMessage, Reply {
        public static final int SUCCESS = 0;
        public static final int VEHICLE_TAKEN = 1;
        public static final int VEHICLE_UNKNOWN = 2;
        public static final int TERMINAL_TAKEN = 3;
        public static final int TERMINAL_UNKNOWN = 4;
    }

    /** The first message on every connection. Only 2019 adds to the code. */
    @Id(0x0102)
    record Authenticate(
            @Prefixed(value = 1, since = Version.V2019) String authCode,
            @Since(Version.V2019) @Sized(15) @Default @Nullable String imei,
            @Since(Version.V2019) @Sized(20) @Default @Nullable String softwareVersion)
            implements SessionMessage {
        public Authenticate(String authCode) {
            this(authCode, null, null);
        }
    }
}
