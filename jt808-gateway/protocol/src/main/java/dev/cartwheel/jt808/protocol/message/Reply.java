package dev.cartwheel.jt808.protocol.message;

/** A message that quotes the serial number of the one it answers. */
public interface Reply extends Message {
    int replySerial();
}
