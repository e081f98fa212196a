package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.frame.Reassembler;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUploadReply;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformResendRequest;
import java.nio.ByteBuffer;
import java.util.List;

/** One terminal's split messages, charged to the server's budget for all of them. */
final class Uploads {
    private static final int MEDIA_UPLOAD = 0x0801;

    private final Shared shared;
    private final ServerSettings.Split limits;
    private final Reassembler reassembler;
    private long nowMillis;
    private long heardMillis;
    private long chargedBytes;

    Uploads(Shared shared) {
        this.shared = shared;
        this.limits = shared.settings().split();
        this.reassembler = new Reassembler(limits.limits());
    }

    Reassembler.Result accept(Header header, Bytes body) {
        if (shared.splitBytes().get() >= limits.maxTotalBytes().toBytes()) {
            return new Reassembler.Refused("the server holds too many split messages");
        }
        heardMillis = nowMillis;
        Reassembler.Result result = reassembler.accept(header, body, nowMillis);
        charge(reassembler.heldBytes());
        return result;
    }

    /** Gives the requests for missing pieces that have fallen due. */
    List<Message> tick(int millis) {
        nowMillis += millis;
        List<Message> requests =
                reassembler.overdue(nowMillis).stream().map(Uploads::request).toList();
        charge(reassembler.heldBytes());
        return requests;
    }

    /** Whether nothing is held, and late copies of the last message are no longer likely. */
    boolean isSpent() {
        return reassembler.isEmpty() && nowMillis - heardMillis > limits.maxAge().toMillis();
    }

    void discard() {
        charge(0);
    }

    private void charge(long heldBytes) {
        shared.splitBytes().addAndGet(heldBytes - chargedBytes);
        chargedBytes = heldBytes;
    }

    /**
     * An upload is asked for by its media id, unless the piece that holds the id is missing too.
     */
    private static Message request(Reassembler.Gap gap) {
        Bytes first = gap.firstPiece();
        if (gap.messageId() == MEDIA_UPLOAD && first != null && first.length() >= Integer.BYTES) {
            return new MediaUploadReply(
                    Integer.toUnsignedLong(ByteBuffer.wrap(first.toArray()).getInt()),
                    gap.missing());
        }
        return new PlatformResendRequest(gap.firstSerial(), gap.missing());
    }
}
