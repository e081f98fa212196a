/** Positions: stored once each, listed and exported. */
@NullMarked
package dev.cartwheel.jt808.fleet.track;

import org.jspecify.annotations.NullMarked;
