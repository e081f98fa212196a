package dev.cartwheel.jt808.fleet.ingest;

import dev.cartwheel.jt808.protocol.frame.TerminalNumber;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.message.MessageType;
import dev.cartwheel.jt808.server.TerminalRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * One entry of a {@link TerminalRecord}.
 *
 * @param total the number of pieces, on a piece and on the message that they made; else 0
 * @param piece counted from 1; 0 for a whole message
 */
record Sent(
        String terminal,
        Version version,
        Instant receivedAt,
        int messageId,
        int serial,
        int total,
        int piece,
        Bytes body) {

    /**
     * @throws IllegalArgumentException if the record is not as the server writes it
     */
    static List<Sent> allOf(TerminalRecord record) {
        String terminal = TerminalNumber.parse(record.terminal()).toString();
        Version version = Version.parse(record.version());
        Instant receivedAt = Instant.ofEpochMilli(record.receivedAtMs());
        return record.messages().stream()
                .map(item ->
                        new Sent(
                                terminal,
                                version,
                                receivedAt,
                                MessageType.parseId(item.messageId()),
                                item.serial(),
                                item.packageTotal(),
                                item.packageIndex(),
                                Bytes.ofHex(item.bodyHex())))
                .toList();
    }

    /** The messages in order. A portion ends with the record that brings it to that many bytes. */
    static List<List<Sent>> inPortions(List<List<Sent>> records, int bytes) {
        List<List<Sent>> portions = new ArrayList<>();
        int room = 0;
        for (List<Sent> messages : records) {
            if (room <= 0) {
                portions.add(new ArrayList<>());
                room = bytes;
            }
            for (Sent message : messages) {
                portions.getLast().add(message);
                room -= message.body().length();
            }
        }
        return portions;
    }
}
