package dev.cartwheel.jt808.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.frame.Reassembler;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUpload;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUploadReply;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.MessageType;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformResendRequest;
import dev.cartwheel.jt808.protocol.session.SessionMessage.QueryServerTime;
import dev.cartwheel.jt808.protocol.session.SessionMessage.ServerTime;
import dev.cartwheel.jt808.protocol.session.SessionMessage.TerminalResendRequest;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An authenticated terminal: what each of its messages needs, and what it is told in return. */
final class Session implements Line {
    private static final int HEARTBEAT = 0x0002;
    private static final int LOCATION_BATCH = 0x0704;
    private static final int GENERAL_REPLY = 0x8001;

    /** Not a result code: the message gets no general reply. */
    private static final int UNANSWERED = -1;

    final long id;
    final Connection connection;
    private final Worker worker;
    private final byte[] key;
    private Address address;
    private Version edition;

    // Both exist only while they are in use, which for most terminals is seldom.
    private @Nullable Uploads uploads;
    private @Nullable PendingCommands commands;

    Session(Connection connection, Registry.Admission admission, Address address) {
        this.id = admission.session();
        this.connection = connection;
        this.worker = connection.worker;
        this.key = address.number().toString().getBytes(US_ASCII);
        this.address = address;
        this.edition = admission.edition();
    }

    Address address() {
        return address;
    }

    /** The terminal's number as Kafka's key. */
    byte[] key() {
        return key;
    }

    void receive(Frame frame) {
        if (frame.version() != address.version()) {
            worker.draft.seal();
            address = frame.address();
            edition = address.version();
        }
        worker.draft.open(this);
        int result = handle(frame);
        if (result != UNANSWERED) {
            worker.draft.reply(frame, result);
        }
    }

    @Override
    public void send(Downlink command, Consumer<Outcome> outcome) {
        worker.execute(() -> {
            if (connection.session() != this) {
                outcome.accept(new Outcome.Interrupted());
                return;
            }
            if (commands == null) {
                commands = new PendingCommands(connection);
            }
            commands.send(command, address, edition, outcome);
            connection.link.flush();
        });
    }

    @Override
    public void close() {
        worker.execute(() -> {
            if (connection.session() == this) {
                connection.close(Tally.Close.REPLACED);
            }
        });
    }

    /**
     * @param owed whether the terminal is waiting for a receipt, and so may be holding back a piece
     */
    void tick(int millis, boolean owed) {
        if (uploads == null && commands == null) {
            return;
        }
        if (uploads != null && !owed) {
            uploads.tick(millis).forEach(request -> connection.write(request, address));
            uploads = uploads.isSpent() ? null : uploads;
        }
        if (commands != null) {
            commands.tick(millis);
            commands = commands.isEmpty() ? null : commands;
        }
        connection.link.flush();
    }

    void end() {
        if (uploads != null) {
            uploads.discard();
        }
        if (commands != null) {
            commands.interrupt();
        }
    }

    private int handle(Frame frame) {
        int messageId = frame.messageId();
        if (frame.encryption() != 0) {
            return Result.UNSUPPORTED;
        } else if (frame.isPiece()) {
            return handlePiece(frame);
        } else if (messageId == Location.ID || messageId == LOCATION_BATCH) {
            // Nearly all the traffic, so its shape is checked but no values are built.
            if (!worker.shared.protocol().isWellFormed(frame)) {
                return Result.MALFORMED;
            }
            worker.draft.store(frame);
            return Result.SUCCESS;
        } else if (messageId == HEARTBEAT) {
            worker.draft.mention(frame);
            return Result.SUCCESS;
        }
        return handleWhole(frame.header(), frame.body(), 0);
    }

    private int handlePiece(Frame frame) {
        if (MessageType.isDownlink(frame.messageId())) {
            return Result.UNSUPPORTED;
        }
        if (uploads == null) {
            uploads = new Uploads(worker.shared);
        }
        Reassembler.Result state = uploads.accept(frame.header(), frame.body());
        if (state instanceof Reassembler.Refused) {
            return Result.FAILURE;
        }
        worker.draft.store(frame);
        int result =
                state instanceof Reassembler.Complete whole
                        ? handleWhole(whole.header(), whole.body(), frame.packageTotal())
                        : Result.SUCCESS;
        // Terminals wait for a general reply to each piece, whatever answers the whole.
        return result == UNANSWERED ? Result.SUCCESS : result;
    }

    private int handleWhole(Header header, Bytes body, int pieces) {
        Message message;
        try {
            message = worker.shared.protocol().decode(header.messageId(), header.version(), body);
        } catch (FieldException e) {
            return Result.MALFORMED;
        }
        switch (message) {
            case PlatformReply _ -> {}
            case QueryServerTime _ ->
                    worker.draft.answer(new ServerTime(worker.shared.clock().instant()));
            case TerminalResendRequest request -> resend(request.firstSerial(), request.indexes());
            // 2013 gives terminals no request of their own, so they borrow the platform's.
            case PlatformResendRequest request -> resend(request.firstSerial(), request.indexes());
            case MediaUpload upload -> {
                worker.draft.store(header, body, pieces);
                worker.draft.answer(MediaUploadReply.complete(upload.mediaId()));
            }
            default -> {
                return handleReport(header, body, pieces, message);
            }
        }
        return UNANSWERED;
    }

    private int handleReport(Header header, Bytes body, int pieces, Message message) {
        if (MessageType.isDownlink(header.messageId())) {
            return Result.UNSUPPORTED;
        }
        boolean awaited = commands != null && commands.match(message);
        MessageType type = worker.shared.protocol().type(header.messageId());
        int replyId = type == null ? GENERAL_REPLY : type.replyId();
        if (replyId != GENERAL_REPLY && replyId != Id.NONE && !awaited) {
            // It opens an exchange, of RSA keys or of attachments, that this server does not offer.
            return Result.UNSUPPORTED;
        }
        worker.draft.store(header, body, pieces);
        return replyId == GENERAL_REPLY ? Result.SUCCESS : UNANSWERED;
    }

    private void resend(int firstSerial, List<Integer> indexes) {
        if (commands != null) {
            commands.resend(firstSerial, indexes);
        }
    }
}
