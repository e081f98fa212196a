/** Geofences and speed limits, followed in the transaction that stores the positions. */
@NullMarked
package dev.cartwheel.jt808.fleet.fence;

import org.jspecify.annotations.NullMarked;
