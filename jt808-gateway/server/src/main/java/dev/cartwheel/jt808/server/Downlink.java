package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.MessageType;
import java.time.Duration;

/**
 * A command to send. By the standard, the wait after resend N is the wait before it times N + 1.
 *
 * @param timeout the first wait for a reply
 */
public record Downlink(Message message, Duration timeout, int resends) {
    static final int GENERAL_REPLY = 0x0001;

    /** The longest that a command can stay unanswered. */
    public static Duration patience(Duration timeout, int resends) {
        Duration total = Duration.ZERO;
        for (int resend = 0; resend <= resends; resend++) {
            total = total.plus(waitAfter(timeout, resend));
        }
        return total;
    }

    /** Whether its reply quotes no serial, so that only one may be outstanding at a time. */
    public static boolean isMatchedByType(Protocol protocol, int messageId) {
        MessageType reply = protocol.type(replyId(protocol, messageId));
        return reply != null && !reply.quotesSerial();
    }

    static int replyId(Protocol protocol, int messageId) {
        MessageType type = protocol.type(messageId);
        return type == null ? GENERAL_REPLY : type.replyId();
    }

    static Duration waitAfter(Duration timeout, int resend) {
        return resend == 0 ? timeout : waitAfter(timeout, resend - 1).multipliedBy(resend + 1L);
    }
}
