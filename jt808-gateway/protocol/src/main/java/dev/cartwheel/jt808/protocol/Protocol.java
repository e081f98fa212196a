package dev.cartwheel.jt808.protocol;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.frame.Outgoing;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Keys;
import dev.cartwheel.jt808.protocol.layout.Table;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.MessageType;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import io.netty.util.collection.IntObjectHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The registry of messages, additional items and parameters, which converts them between bytes,
 * records and JSON. Immutable and thread-safe. Whatever does not fit its layout is reported as a
 * {@link FieldException} that names the field.
 */
public final class Protocol {
    private static final Protocol STANDARD =
            Standard.addTo(new Protocol(new IntObjectHashMap<>(), Keys.NONE));

    /** The layouts of each id in the order they are tried. Nearly every id has one. */
    private final IntObjectHashMap<List<MessageType>> types;

    private final Keys keys;

    private Protocol(IntObjectHashMap<List<MessageType>> types, Keys keys) {
        this.types = types;
        this.keys = keys;
    }

    /** JT/T 808-2011, 2013 and 2019, JT/T 1078 signalling and Su-biao. */
    public static Protocol standard() {
        return STANDARD;
    }

    /** Adds a message. Where its id is taken, it is tried first and the earlier layout second. */
    public Protocol withMessage(Class<? extends Message> type) {
        return withMessages(List.of(type));
    }

    Protocol withMessages(List<Class<? extends Message>> added) {
        var merged = new IntObjectHashMap<List<MessageType>>(509);
        merged.putAll(types);
        for (Class<? extends Message> each : added) {
            MessageType type = MessageType.of(each);
            List<MessageType> earlier = merged.getOrDefault(slot(type.id()), List.of());
            merged.put(
                    slot(type.id()),
                    Stream.concat(Stream.of(type), earlier.stream()).distinct().toList());
        }
        return new Protocol(merged, keys);
    }

    /** Adds an additional item of locations, replacing any of the same id. */
    public Protocol withItem(Key<?> key) {
        return withKeys(Table.ITEMS, List.of(key));
    }

    /** Adds a terminal parameter, replacing any of the same id. */
    public Protocol withParameter(Key<?> key) {
        return withKeys(Table.PARAMETERS, List.of(key));
    }

    Protocol withKeys(Table table, List<? extends Key<?>> added) {
        return new Protocol(types, keys.with(table, added));
    }

    /** What is registered under an id. */
    public @Nullable MessageType type(int messageId) {
        List<MessageType> known = types.get(slot(messageId));
        return known == null ? null : known.getFirst();
    }

    /** Every registered message, in order of id. */
    public List<MessageType> types() {
        return types.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingInt(MessageType::id))
                .toList();
    }

    public Keys keys() {
        return keys;
    }

    /** Decodes a frame. The body of a piece, an encrypted frame or an unknown id stays raw. */
    public Packet decode(Frame frame) {
        return new Packet(frame.header(), body(frame));
    }

    /** As {@link #decode(Frame)}, without the header. */
    public Message body(Frame frame) {
        if (isOpaque(frame)) return new RawMessage(frame.messageId(), frame.body());
        return decode(
                frame.messageId(),
                frame.version(),
                frame.array(),
                frame.bodyOffset(),
                frame.bodyLength());
    }

    /** Decodes a whole, plain body, such as a reassembled one. */
    public Message decode(int messageId, Version version, Bytes body) {
        return decode(messageId, version, body.toArray(), 0, body.length());
    }

    public Message decode(int messageId, Version version, byte[] array, int offset, int length) {
        List<MessageType> known = types.get(slot(messageId));
        if (known == null) return new RawMessage(messageId, Bytes.copyOf(array, offset, length));
        if (known.size() == 1)
            return known.getFirst().layout().decode(array, offset, length, version, keys);
        return firstThatFits(
                known, type -> type.layout().decode(array, offset, length, version, keys));
    }

    /** Whether a frame's body fits its layout. For a location this builds no values. */
    public boolean isWellFormed(Frame frame) {
        List<MessageType> known = types.get(slot(frame.messageId()));
        if (known == null || isOpaque(frame)) return true;
        if (known.size() == 1) {
            return known.getFirst()
                    .layout()
                    .fits(
                            frame.array(),
                            frame.bodyOffset(),
                            frame.bodyLength(),
                            frame.version(),
                            keys);
        }
        try {
            body(frame);
            return true;
        } catch (FieldException misfit) {
            return false;
        }
    }

    /** The body of a message for a terminal of some version. */
    public Bytes encode(Message message, Version version) {
        if (message instanceof RawMessage raw) return raw.body();
        return MessageType.of(message.getClass()).layout().encode(message, version);
    }

    /** A message ready for a {@code FrameWriter}, split into pieces if it needs to be. */
    public Outgoing encode(Message message, Address address, int firstSerial) {
        return new Outgoing(
                message.messageId(), address, firstSerial, encode(message, address.version()));
    }

    /** A body as JSON. A raw one is {@code {"bodyHex": ...}}. */
    public ObjectNode toJson(Message message) {
        if (message instanceof RawMessage raw) {
            return JsonNodeFactory.instance.objectNode().put("bodyHex", raw.body().hex());
        }
        return MessageType.of(message.getClass()).layout().toJson(message);
    }

    /**
     * A frame as JSON: {@code messageId}, {@code version}, {@code terminal}, {@code serial}, {@code
     * body}.
     */
    public ObjectNode toJson(Packet packet) {
        Header header = packet.header();
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.put("messageId", MessageType.formatId(header.messageId()));
        MessageType type =
                packet.body() instanceof RawMessage
                        ? type(header.messageId())
                        : MessageType.of(packet.body().getClass());
        if (type != null) json.put("name", type.name());
        json.put("version", header.version().toString());
        json.put("terminal", header.address().digits());
        json.put("serial", header.serial());
        if (header.encryption() != 0) json.put("encryption", header.encryption());
        if (header.isPiece()) {
            json.put("packageTotal", header.packageTotal())
                    .put("packageIndex", header.packageIndex());
        }
        return json.set("body", toJson(packet.body()));
    }

    /**
     * A body from JSON, with its names, types and ranges checked. Lengths, and rules that tie
     * fields to each other or to a version, are checked when it is encoded.
     */
    public Message fromJson(int messageId, JsonNode body) {
        List<MessageType> known = types.get(slot(messageId));
        if (known == null) {
            throw new FieldException(
                    "",
                    "of the unknown message "
                            + MessageType.formatId(messageId)
                            + " can be given only in hex");
        }
        return firstThatFits(known, type -> type.layout().fromJson(body, keys));
    }

    /** Spreads ids one to one. As they are, their low bits crowd a few runs of the hash table. */
    private static int slot(int messageId) {
        return Integer.rotateLeft(messageId * 0x9E37_79B1, 16);
    }

    private static boolean isOpaque(Frame frame) {
        return frame.isPiece() || frame.encryption() != 0;
    }

    private static Message firstThatFits(
            List<MessageType> known, Function<MessageType, Message> attempt) {
        FieldException first = null;
        for (MessageType type : known) {
            try {
                return attempt.apply(type);
            } catch (FieldException e) {
                if (first == null) first = e;
            }
        }
        throw Objects.requireNonNull(first);
    }
}
