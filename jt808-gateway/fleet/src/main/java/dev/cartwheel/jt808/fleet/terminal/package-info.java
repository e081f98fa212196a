/** The routes that provision terminals and show their state. */
@NullMarked
package dev.cartwheel.jt808.fleet.terminal;

import org.jspecify.annotations.NullMarked;
