package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.frame.Outgoing;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.message.Message;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import org.jspecify.annotations.Nullable;

/**
 * One peer, before and after it has authenticated. Confined to its event loop.
 *
 * <p>Timeouts count ticks, and stand still while the silence is ours: a terminal that we are not
 * reading is neither idle nor late with a reply.
 */
final class Connection {
    /** One busy terminal may take only this much of the journal. */
    private static final int MAX_OWED_BYTES = 128 << 10;

    final Worker worker;
    final Link link;

    /** Its place in the worker's list. */
    int slot;

    /** Registrations and authentications since the last that opened a session. */
    int attempts;

    /** While the registry is being asked, later frames wait for its answer. */
    boolean asking;

    private @Nullable Session session;
    private int serial;
    private int owedBytes;
    private long silentMillis;
    private long anonymousMillis;
    private boolean closed;

    Connection(Worker worker, Link link) {
        this.worker = worker;
        this.link = link;
    }

    @Nullable Session session() {
        return session;
    }

    boolean isClosed() {
        return closed;
    }

    /** Whether Kafka must catch up before more is read. The next receipt may end that. */
    boolean isBehind() {
        return owedBytes >= MAX_OWED_BYTES || (isOwed() && worker.shared.journal().isFull());
    }

    /** Whether a receipt for it is waiting for Kafka. */
    boolean isOwed() {
        return owedBytes > 0;
    }

    void owe(int bytes) {
        owedBytes += bytes;
    }

    void receive(Frame frame) {
        silentMillis = 0;
        worker.tally.received(frame.messageId());
        Session current = session;
        if (current != null
                && frame.isFrom(current.address().number())
                && !Doorman.handles(frame.messageId())) {
            current.receive(frame);
        } else {
            worker.draft.seal();
            worker.doorman.receive(this, frame);
        }
    }

    /** Must follow the last frame of each read, since the loop's connections share one draft. */
    void endOfRead() {
        worker.draft.seal();
        link.flush();
    }

    void open(Session opened) {
        endSession();
        session = opened;
        attempts = 0;
        worker.shared.registry().opened(opened.id, opened);
    }

    void endSession() {
        Session ended = session;
        if (ended != null) {
            session = null;
            anonymousMillis = 0;
            ended.end();
            worker.shared.registry().ended(ended.id);
        }
    }

    void close(Tally.Close reason) {
        if (!closed) {
            worker.tally.closed(reason);
            release();
        }
    }

    /** Closes without counting it, for a UDP peer that never had a session. */
    void release() {
        if (!closed) {
            closed = true;
            endSession();
            worker.forget(this);
            link.close();
        }
    }

    void tick(int millis) {
        if (isBehind()) {
            return;
        }
        ServerSettings settings = worker.shared.settings();
        silentMillis += millis;
        if (session == null) {
            anonymousMillis += millis;
            if (anonymousMillis > settings.authTimeout().toMillis()) {
                close(Tally.Close.AUTH_TIMEOUT);
            }
        } else if (silentMillis > settings.idleTimeout().toMillis()) {
            close(Tally.Close.IDLE);
        } else {
            session.tick(millis, isOwed());
        }
    }

    void reply(Header to, int result) {
        ByteBuf out = ByteBufAllocator.DEFAULT.ioBuffer(FrameWriter.MAX_GENERAL_REPLY);
        appendReply(out, to.address(), to.serial(), to.messageId(), result);
        link.write(out);
    }

    void appendReply(ByteBuf out, Address to, int replySerial, int replyId, int result) {
        worker.writer.writeGeneralReply(out, to, serial, replySerial, replyId, result);
        worker.tally.replied(replyId, result);
        serial = (serial + 1) & 0xFFFF;
    }

    void write(Message message, Address to) {
        write(message, to, to.version());
    }

    /**
     * @throws FieldException if the message cannot be put in that edition's layout
     */
    Outgoing write(Message message, Address to, Version edition) {
        var outgoing =
                new Outgoing(
                        message.messageId(),
                        to,
                        serial,
                        worker.shared.protocol().encode(message, edition));
        serial = outgoing.nextSerial();
        for (int index = 1; index <= outgoing.pieces(); index++) {
            writePiece(outgoing, index);
        }
        return outgoing;
    }

    void writePiece(Outgoing message, int index) {
        ByteBuf out = ByteBufAllocator.DEFAULT.ioBuffer();
        worker.writer.write(out, message, index);
        link.write(out);
    }
}
