package dev.cartwheel.jt808.server;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.message.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the messages of the read in progress into one record, and their replies into one {@link
 * Receipt}. Each event loop has one.
 */
final class Draft {
    private final Worker worker;
    private final RecordWriter record = new RecordWriter();
    private final List<Message> answers = new ArrayList<>();
    private long[] replies = new long[64];
    private @Nullable Session owner;
    private int replyCount;
    private boolean mustBeStored;

    Draft(Worker worker) {
        this.worker = worker;
    }

    /** Says whose frames follow, until the next {@link #seal}. */
    void open(Session from) {
        owner = from;
    }

    /** Adds a frame to the record. No reply of this read leaves before Kafka has it. */
    void store(Frame frame) {
        mustBeStored = true;
        mention(frame);
    }

    /** As above, for the message that so many pieces have made. */
    void store(Header header, Bytes body, int pieces) {
        mustBeStored = true;
        record().add(
                        header.messageId(),
                        header.serial(),
                        pieces,
                        0,
                        body.toArray(),
                        0,
                        body.length());
    }

    /** Adds a frame to the record without making replies wait for it. */
    void mention(Frame frame) {
        record().add(
                        frame.messageId(),
                        frame.serial(),
                        frame.packageTotal(),
                        frame.packageIndex(),
                        frame.array(),
                        frame.bodyOffset(),
                        frame.bodyLength());
    }

    void reply(Frame to, int result) {
        if (replyCount == replies.length) {
            replies = Arrays.copyOf(replies, 2 * replyCount);
        }
        replies[replyCount++] = Receipt.reply(to.serial(), to.messageId(), result);
    }

    void answer(Message message) {
        answers.add(message);
    }

    /** Sends off what has gathered, and starts afresh. */
    void seal() {
        Session from = owner;
        owner = null;
        if (from == null) {
            return;
        }
        var receipt =
                new Receipt(
                        from.connection,
                        from.address(),
                        Arrays.copyOf(replies, replyCount),
                        answers.isEmpty() ? List.of() : List.copyOf(answers));
        boolean waits = mustBeStored;
        replyCount = 0;
        answers.clear();
        mustBeStored = false;
        if (!record.isEmpty()) {
            worker.submit(new Journal.Entry(from.key(), record.finish(), waits ? receipt : null));
        }
        if (!waits) {
            receipt.write(true);
        }
    }

    private RecordWriter record() {
        if (record.isEmpty()) {
            Session from = requireNonNull(owner);
            record.begin(from.key(), from.address().version(), worker.shared.clock().millis());
        }
        return record;
    }
}
