package dev.cartwheel.jt808.protocol;

import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.frame.Reassembler;
import dev.cartwheel.jt808.protocol.frame.TerminalNumber;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Turns lines of hex into JSON, and joins split messages across lines. */
public final class LineDecoder {
    private static final int DELIMITER = 0x7E;
    private static final int MAX_SENDERS = 64;

    private final Protocol protocol = Protocol.standard();
    private final FrameReader reader;
    private final SequencedMap<TerminalNumber, Reassembler> splitBySender = new LinkedHashMap<>();

    public LineDecoder(FrameReader reader) {
        this.reader = reader;
    }

    public static ObjectNode error(String problem) {
        return JsonNodeFactory.instance.objectNode().put("error", problem);
    }

    /** An object for each frame on the line, and one for the first thing on it that is no frame. */
    public List<ObjectNode> decode(String line) {
        byte[] bytes;
        try {
            bytes = PastedHex.parse(line);
        } catch (IllegalArgumentException e) {
            return List.of(error(Objects.requireNonNull(e.getMessage())));
        }
        // Logs often leave the delimiters out.
        ByteBuf in = Unpooled.buffer().writeByte(DELIMITER).writeBytes(bytes).writeByte(DELIMITER);
        var results = new ArrayList<ObjectNode>();
        boolean faulty = false;
        for (var outcome = reader.next(in);
                outcome != FrameReader.Outcome.INCOMPLETE;
                outcome = reader.next(in)) {
            if (outcome == FrameReader.Outcome.FRAME) {
                results.add(describe(reader.frame()));
            } else if (!faulty) {
                faulty = true;
                results.add(error(outcome.description()));
            }
        }
        return results.isEmpty() && bytes.length > 0
                ? List.of(error("there is nothing between the delimiters"))
                : results;
    }

    private ObjectNode describe(Frame frame) {
        Header header = frame.header();
        try {
            ObjectNode json = protocol.toJson(protocol.decode(frame));
            if (header.isPiece()
                    && header.encryption() == 0
                    && join(header, frame.body()) instanceof Reassembler.Complete whole) {
                json.set(
                        "reassembled",
                        protocol.toJson(
                                protocol.decode(
                                        header.messageId(), header.version(), whole.body())));
            }
            return json;
        } catch (FieldException e) {
            ObjectNode json =
                    protocol.toJson(
                            new Packet(header, new RawMessage(header.messageId(), frame.body())));
            json.remove("body");
            return error(e.getMessage()).setAll(json).put("bodyHex", frame.body().hex());
        }
    }

    private Reassembler.Result join(Header header, Bytes piece) {
        TerminalNumber sender = header.address().number();
        Reassembler reassembler =
                splitBySender.computeIfAbsent(
                        sender, _ -> new Reassembler(Reassembler.Limits.DEFAULT));
        splitBySender.putLast(sender, reassembler);
        if (splitBySender.size() > MAX_SENDERS) splitBySender.pollFirstEntry();
        return reassembler.accept(header, piece, 0);
    }
}
