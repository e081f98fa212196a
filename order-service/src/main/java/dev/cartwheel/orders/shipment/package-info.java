/** Shipping an order, following its vehicle, and confirming delivery. */
@NullMarked
package dev.cartwheel.orders.shipment;

import org.jspecify.annotations.NullMarked;
