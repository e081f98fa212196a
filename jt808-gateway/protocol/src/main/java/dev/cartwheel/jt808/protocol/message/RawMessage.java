package dev.cartwheel.jt808.protocol.message;

import dev.cartwheel.jt808.protocol.layout.Bytes;

/** A body kept as bytes: an unknown message, an encrypted one, or one piece of a split one. */
public record RawMessage(int messageId, Bytes body) implements Message {}
