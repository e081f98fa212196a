/** The ids of order lines. */
@NullMarked
package dev.cartwheel.orders.ids;

import org.jspecify.annotations.NullMarked;
