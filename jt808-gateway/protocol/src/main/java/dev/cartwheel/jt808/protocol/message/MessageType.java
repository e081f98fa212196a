package dev.cartwheel.jt808.protocol.message;

import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.layout.Layout;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** What is known of a message class. */
public final class MessageType {
    private static final ClassValue<MessageType> TYPES =
            new ClassValue<>() {
                @Override
                protected MessageType computeValue(Class<?> type) {
                    return new MessageType(type.asSubclass(Message.class));
                }
            };
    private static final Pattern ID = Pattern.compile("0[xX]\\p{XDigit}{1,4}");
    private static final int DOWNLINK = 0x8000;

    private final Class<? extends Message> type;
    private final int id;
    private final int reply;
    private final Layout<? extends Message> layout;

    private MessageType(Class<? extends Message> type) {
        Id declared = type.getAnnotation(Id.class);
        if (declared == null || declared.value() >>> 16 != 0) {
            throw new IllegalArgumentException(type + " needs an @Id from 0x0000 to 0xFFFF");
        }
        this.type = type;
        id = declared.value();
        reply = declared.reply();
        layout = Layout.of(type);
    }

    public static MessageType of(Class<? extends Message> type) {
        return TYPES.get(type);
    }

    /** Spells an id as {@code 0x8A00}. */
    public static String formatId(int id) {
        return "0x" + HexFormat.of().withUpperCase().toHexDigits((short) id);
    }

    /** Reads an id spelled as {@code 0x8300}. */
    public static int parseId(String text) {
        if (!ID.matcher(text).matches())
            throw new FieldException("messageId", "must look like 0x8300");
        return Integer.decode(text);
    }

    /** Whether an id is one that the platform sends. */
    public static boolean isDownlink(int id) {
        return (id & DOWNLINK) != 0;
    }

    public int id() {
        return id;
    }

    public String name() {
        return type.getSimpleName();
    }

    public Class<? extends Message> type() {
        return type;
    }

    /** The id of the answer, which may be a general reply; {@link Id#NONE} if there is none. */
    public int replyId() {
        if (reply != Id.GENERAL) return reply;
        return isDownlink(id) ? 0x0001 : 0x8001;
    }

    /** Whether this message is a {@link Reply}. Other answers can be matched only by their id. */
    public boolean quotesSerial() {
        return Reply.class.isAssignableFrom(type);
    }

    public Layout<? extends Message> layout() {
        return layout;
    }

    @Override
    public String toString() {
        return formatId(id) + " " + name();
    }
}
