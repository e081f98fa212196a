package dev.cartwheel.jt808.protocol.message;

/** The body of a message: a record that has an {@link Id} and is laid out by its annotations. */
public interface Message {
    default int messageId() {
        return MessageType.of(getClass()).id();
    }
}
