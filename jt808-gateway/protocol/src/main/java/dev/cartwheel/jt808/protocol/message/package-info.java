/** What every message has in common: its id, its name and the reply it asks for. */
@NullMarked
package dev.cartwheel.jt808.protocol.message;

import org.jspecify.annotations.NullMarked;
