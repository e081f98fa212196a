package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Outgoing;
import dev.cartwheel.jt808.protocol.message.Message;
import java.util.List;

/** A terminal's numbering, and its way out. While there is no connection, frames go nowhere. */
final class Uplink {
    /** Takes one piece of a message, counted from 1, as one frame. */
    interface Sink {
        void write(Outgoing message, int index);
    }

    final Address address;
    private final Sink sink;
    private int serial;

    Uplink(Address address, Sink sink) {
        this.address = address;
        this.sink = sink;
    }

    Outgoing send(Message message) {
        Outgoing outgoing = Protocol.standard().encode(message, address, serial);
        serial = outgoing.nextSerial();
        resend(outgoing);
        return outgoing;
    }

    void resend(Outgoing message) {
        for (int index = 1; index <= message.pieces(); index++) sink.write(message, index);
    }

    void resend(Outgoing message, List<Integer> indexes) {
        indexes.stream()
                .distinct()
                .filter(index -> index >= 1 && index <= message.pieces())
                .forEach(index -> sink.write(message, index));
    }
}
