/** Trips and daily distance, worked out from the stored track. */
@NullMarked
package dev.cartwheel.jt808.fleet.trip;

import org.jspecify.annotations.NullMarked;
