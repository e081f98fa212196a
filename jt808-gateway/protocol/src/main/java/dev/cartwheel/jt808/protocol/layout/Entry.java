package dev.cartwheel.jt808.protocol.layout;

/** An additional item or a terminal parameter with its value. */
public record Entry<T>(Key<T> key, T value) {}
