/** Which terminals exist, which may connect, and which are connected. */
@NullMarked
package dev.cartwheel.jt808.fleet.registry;

import org.jspecify.annotations.NullMarked;
