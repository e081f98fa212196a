package dev.cartwheel.jt808.protocol;

import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.message.Message;

/** A decoded frame. */
public record Packet(Header header, Message body) {}
