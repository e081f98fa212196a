/**
 * JT/T 808 messages to and from bytes and JSON; start at {@link
 * dev.cartwheel.jt808.protocol.Protocol}.
 */
@NullMarked
package dev.cartwheel.jt808.protocol;

import org.jspecify.annotations.NullMarked;
