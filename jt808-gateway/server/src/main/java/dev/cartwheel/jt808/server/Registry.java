package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Register;
import java.util.Optional;

/**
 * Decides who may connect, and knows who is connected. The first three methods may block, and throw
 * when they cannot decide; the last two are called on an event loop.
 */
public interface Registry {
    /** Stands for "no session". */
    long NONE = 0;

    /**
     * @param peer the network address, as a trusted proxy gave it if there is one
     */
    record Origin(Address address, String peer) {}

    /**
     * @param result as in {@link RegisterReply}
     */
    record Registration(int result, String authCode) {}

    /**
     * @param edition what commands are encoded for, which a header alone does not tell
     */
    record Admission(long session, Version edition) {}

    Registration register(Origin origin, Register request);

    /**
     * An admission to a new session is followed by {@link #opened} or {@link #ended}.
     *
     * @param current the session that the connection has already, which it keeps if it can
     */
    Optional<Admission> authenticate(Origin origin, Authenticate request, long current);

    void deregister(Origin origin, long session);

    /** The terminal has been told that it is in, and can be sent commands. */
    void opened(long session, Line line);

    void ended(long session);
}
