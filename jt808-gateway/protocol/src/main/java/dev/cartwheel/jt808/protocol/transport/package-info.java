/** Messages that carry other data: pass-through, compression and keys. */
@NullMarked
package dev.cartwheel.jt808.protocol.transport;

import org.jspecify.annotations.NullMarked;
