/** A terminal's parameters, properties, firmware and remote control. */
@NullMarked
package dev.cartwheel.jt808.protocol.terminal;

import org.jspecify.annotations.NullMarked;
