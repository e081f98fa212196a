/** Messages that open, keep and end a session, and the general replies. */
@NullMarked
package dev.cartwheel.jt808.protocol.session;

import org.jspecify.annotations.NullMarked;
