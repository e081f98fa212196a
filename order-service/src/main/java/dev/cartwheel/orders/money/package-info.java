/** Amounts of money, in minor units. */
@NullMarked
package dev.cartwheel.orders.money;

import org.jspecify.annotations.NullMarked;
