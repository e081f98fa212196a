package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.MessageType;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Register;
import dev.cartwheel.jt808.protocol.session.SessionMessage.RegisterReply;
import dev.cartwheel.store.OutageLog;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Registration, authentication and deregistration, and the refusal of every frame that no session
 * covers. The registry is asked off the event loop.
 */
final class Doorman {
    private static final int DEREGISTER = 0x0003;
    private static final int REGISTER = 0x0100;
    private static final int AUTHENTICATE = 0x0102;

    /**
     * Enough for a terminal that has lost its code, too few to guess one or to load the registry.
     */
    private static final int MAX_ATTEMPTS = 10;

    private static final OutageLog OUTAGES = new OutageLog("Admitting a terminal");

    private final Worker worker;
    private final Registry registry;

    Doorman(Worker worker) {
        this.worker = worker;
        this.registry = worker.shared.registry();
    }

    static boolean handles(int messageId) {
        return messageId == REGISTER || messageId == AUTHENTICATE || messageId == DEREGISTER;
    }

    void receive(Connection connection, Frame frame) {
        Header header = frame.header();
        int id = header.messageId();
        Session session = connection.session();
        if (id == Downlink.GENERAL_REPLY || MessageType.isDownlink(id)) {
            // Answering these could keep two platforms answering each other for ever.
            return;
        }
        if (!handles(id)
                || header.packageTotal() > 1
                || (session != null && !frame.isFrom(session.address().number()))) {
            connection.reply(header, Result.FAILURE);
            return;
        }
        if (header.encryption() != 0) {
            connection.reply(header, Result.UNSUPPORTED);
            return;
        }
        Message message;
        try {
            message = worker.shared.protocol().decode(id, header.version(), frame.body());
        } catch (FieldException e) {
            connection.reply(header, Result.MALFORMED);
            return;
        }
        var origin = new Registry.Origin(header.address(), connection.link.peer());
        if (++connection.attempts > MAX_ATTEMPTS) {
            connection.close(Tally.Close.REFUSED);
        } else if (message instanceof Register request) {
            register(connection, header, origin, request);
        } else if (message instanceof Authenticate request) {
            authenticate(connection, header, origin, request);
        } else if (session != null) {
            deregister(connection, header, origin, session.id);
        } else {
            connection.reply(header, Result.FAILURE);
        }
    }

    private void register(
            Connection connection, Header header, Registry.Origin origin, Register request) {
        ask(
                connection,
                () -> registry.register(origin, request),
                verdict -> {
                    worker.tally.replied(REGISTER, verdict.result());
                    connection.write(
                            new RegisterReply(
                                    header.serial(), verdict.result(), verdict.authCode()),
                            header.address());
                });
    }

    private void authenticate(
            Connection connection, Header header, Registry.Origin origin, Authenticate request) {
        Session before = connection.session();
        long current = before == null ? Registry.NONE : before.id;
        ask(
                connection,
                () -> registry.authenticate(origin, request, current),
                verdict -> {
                    connection.reply(header, verdict.isPresent() ? Result.SUCCESS : Result.FAILURE);
                    verdict.ifPresent(
                            admission -> admit(connection, header.address(), admission, current));
                });
    }

    private void admit(
            Connection connection, Address address, Registry.Admission admission, long current) {
        if (connection.isClosed()) {
            registry.ended(admission.session());
        } else if (admission.session() == current) {
            connection.attempts = 0;
        } else {
            connection.open(new Session(connection, admission, address));
        }
    }

    private void deregister(
            Connection connection, Header header, Registry.Origin origin, long session) {
        ask(
                connection,
                () -> {
                    registry.deregister(origin, session);
                    return Result.SUCCESS;
                },
                result -> {
                    connection.reply(header, result);
                    connection.endSession();
                });
    }

    /**
     * With no verdict the connection is closed and nothing is said: a failure reply would make the
     * terminal discard a good code.
     */
    private <T> void ask(Connection connection, Supplier<T> question, Consumer<T> then) {
        connection.asking = true;
        worker.shared
                .blocking()
                .execute(() -> {
                    try {
                        T verdict = question.get();
                        worker.execute(() -> answer(connection, verdict, then));
                    } catch (RuntimeException e) {
                        OUTAGES.failed(e);
                        worker.execute(() -> connection.close(Tally.Close.REGISTRY_UNAVAILABLE));
                    }
                });
    }

    private static <T> void answer(Connection connection, T verdict, Consumer<T> then) {
        connection.asking = false;
        then.accept(verdict);
        connection.link.resume();
    }
}
