package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.message.Message;
import org.jspecify.annotations.Nullable;

/** How sending a command on one connection ended. */
public sealed interface Outcome {
    /**
     * @param reply null for a message that the standard does not answer
     */
    record Succeeded(@Nullable Message reply) implements Outcome {}

    record Failed(@Nullable Message reply, String reason) implements Outcome {}

    record TimedOut() implements Outcome {}

    /** The connection ended first. The terminal may or may not have the command. */
    record Interrupted() implements Outcome {}
}
