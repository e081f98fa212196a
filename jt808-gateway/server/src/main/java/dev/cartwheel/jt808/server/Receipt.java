package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.session.Result;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.List;

/** What a terminal is owed for one read: general replies in order, then any dedicated ones. */
final class Receipt {
    final Connection connection;
    private final Address address;
    private final long[] replies;
    private final List<Message> answers;

    /**
     * @param replies made by {@link #reply}
     */
    Receipt(Connection connection, Address address, long[] replies, List<Message> answers) {
        this.connection = connection;
        this.address = address;
        this.replies = replies;
        this.answers = answers;
    }

    static long reply(int serial, int messageId, int result) {
        return ((long) serial << 32) | ((long) messageId << 16) | result;
    }

    /**
     * @param stored false turns each success into a failure
     */
    void write(boolean stored) {
        if (replies.length > 0) {
            ByteBuf out =
                    ByteBufAllocator.DEFAULT.ioBuffer(
                            replies.length * FrameWriter.MAX_GENERAL_REPLY);
            for (long reply : replies) {
                int result = (int) reply & 0xFF;
                connection.appendReply(
                        out,
                        address,
                        (int) (reply >>> 32),
                        (int) (reply >>> 16) & 0xFFFF,
                        stored || result != Result.SUCCESS ? result : Result.FAILURE);
            }
            connection.link.write(out);
        }
        if (stored && !answers.isEmpty()) {
            answers.forEach(answer -> connection.write(answer, address));
        }
    }
}
