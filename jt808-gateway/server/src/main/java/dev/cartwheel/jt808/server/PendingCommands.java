package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Outgoing;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.media.MediaMessage.CaptureReply;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.Reply;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.TerminalReply;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The commands that one terminal has yet to answer, with their timeouts and resends. */
final class PendingCommands {
    private static final int CAPTURE = 0x8801;

    /** The standard names both a general and a dedicated reply for these, and either may be all. */
    private static final Set<Integer> EITHER_REPLY = Set.of(CAPTURE, 0x8500);

    private final Connection connection;
    private final List<Pending> pending = new ArrayList<>();

    private static final class Pending {
        final Downlink command;
        final Outgoing sent;
        final int replyId;
        final Consumer<Outcome> outcome;
        final BitSet confirmedPieces = new BitSet();

        /** The general reply to a command that still awaits its dedicated one. */
        @Nullable TerminalReply received;

        int resends;
        long waitedMillis;

        Pending(Downlink command, Outgoing sent, int replyId, Consumer<Outcome> outcome) {
            this.command = command;
            this.sent = sent;
            this.replyId = replyId;
            this.outcome = outcome;
        }

        /** A terminal answers each piece, or only the last for the whole. */
        boolean isWhollyConfirmed() {
            return confirmedPieces.cardinality() == sent.pieces()
                    || confirmedPieces.nextSetBit(0) == sent.pieces();
        }
    }

    PendingCommands(Connection connection) {
        this.connection = connection;
    }

    boolean isEmpty() {
        return pending.isEmpty();
    }

    void send(Downlink command, Address to, Version edition, Consumer<Outcome> outcome) {
        Outgoing sent;
        try {
            sent = connection.write(command.message(), to, edition);
        } catch (FieldException e) {
            outcome.accept(
                    new Outcome.Failed(null, "For a " + edition + " terminal, " + e.getMessage()));
            return;
        }
        int replyId =
                sent.messageId() == CAPTURE && edition == Version.V2011
                        ? Downlink.GENERAL_REPLY
                        : Downlink.replyId(connection.worker.shared.protocol(), sent.messageId());
        if (replyId == Id.NONE) {
            outcome.accept(new Outcome.Succeeded(null));
        } else {
            pending.add(new Pending(command, sent, replyId, outcome));
        }
    }

    /** Whether a message answers a pending command. */
    boolean match(Message message) {
        for (Pending candidate : pending) {
            if (message instanceof Reply reply
                    && candidate.sent.indexOf(reply.replySerial()) == 0) {
                continue;
            }
            if (message instanceof TerminalReply general) {
                if (general.replyId() == candidate.sent.messageId()) {
                    confirm(candidate, general);
                    return true;
                }
            } else if (message.messageId() == candidate.replyId) {
                end(
                        candidate,
                        message instanceof CaptureReply capture
                                        && capture.result() != Result.SUCCESS
                                ? new Outcome.Failed(message, "failure")
                                : new Outcome.Succeeded(message));
                return true;
            }
        }
        return false;
    }

    /** Repeats the pieces that the terminal asks for, unchanged. */
    void resend(int firstSerial, List<Integer> indexes) {
        for (Pending candidate : pending) {
            if (candidate.sent.firstSerial() == firstSerial) {
                indexes.stream()
                        .distinct()
                        .filter(index -> index >= 1 && index <= candidate.sent.pieces())
                        .forEach(index -> writeAgain(candidate, index));
            }
        }
    }

    void tick(int millis) {
        for (Pending each : List.copyOf(pending)) {
            each.waitedMillis += millis;
            if (each.waitedMillis
                    > Downlink.waitAfter(each.command.timeout(), each.resends).toMillis()) {
                timeOut(each);
            }
        }
    }

    void interrupt() {
        List.copyOf(pending).forEach(each -> end(each, new Outcome.Interrupted()));
    }

    private void confirm(Pending command, TerminalReply reply) {
        if (reply.result() != Result.SUCCESS) {
            String reason =
                    switch (reply.result()) {
                        case Result.MALFORMED -> "malformed";
                        case Result.UNSUPPORTED -> "unsupported";
                        default -> "failure";
                    };
            end(command, new Outcome.Failed(reply, reason));
            return;
        }
        int piece = command.sent.indexOf(reply.replySerial());
        if (!command.confirmedPieces.get(piece)) {
            command.confirmedPieces.set(piece);
            command.waitedMillis = 0;
        }
        if (command.isWhollyConfirmed() && command.replyId == Downlink.GENERAL_REPLY) {
            end(command, new Outcome.Succeeded(reply));
        } else if (command.isWhollyConfirmed()) {
            command.received = reply;
        }
    }

    /**
     * A command that the terminal has confirmed is not sent again: it would be carried out twice.
     */
    private void timeOut(Pending command) {
        if (command.received != null && EITHER_REPLY.contains(command.sent.messageId())) {
            end(command, new Outcome.Succeeded(command.received));
        } else if (command.resends == command.command.resends()) {
            end(command, new Outcome.TimedOut());
        } else {
            command.resends++;
            command.waitedMillis = 0;
            for (int index = 1;
                    command.received == null && index <= command.sent.pieces();
                    index++) {
                if (!command.confirmedPieces.get(index)) {
                    writeAgain(command, index);
                }
            }
        }
    }

    /** A terminal that is not reading has the earlier copy still to come. */
    private void writeAgain(Pending command, int index) {
        if (connection.link.isWritable()) {
            connection.writePiece(command.sent, index);
        }
    }

    private void end(Pending command, Outcome outcome) {
        pending.remove(command);
        command.outcome.accept(outcome);
    }
}
