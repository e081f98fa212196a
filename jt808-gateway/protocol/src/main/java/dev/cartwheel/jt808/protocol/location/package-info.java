/** Positions with their alarm bits, status bits and additional items. */
@NullMarked
package dev.cartwheel.jt808.protocol.location;

import org.jspecify.annotations.NullMarked;
