/** Holding stock for orders, once each however often their events arrive. */
@NullMarked
package dev.cartwheel.inventory.reservation;

import org.jspecify.annotations.NullMarked;
