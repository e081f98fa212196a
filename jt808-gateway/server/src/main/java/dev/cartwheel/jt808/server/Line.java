package dev.cartwheel.jt808.server;

import java.util.function.Consumer;

/** An authenticated terminal's connection, for use from any thread. */
public interface Line {
    /**
     * @param outcome is called once, on an event loop
     */
    void send(Downlink command, Consumer<Outcome> outcome);

    void close();
}
