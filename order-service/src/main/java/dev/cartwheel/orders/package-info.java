/** order-service: what the shop sells, and the orders that customers place. */
@NullMarked
package dev.cartwheel.orders;

import org.jspecify.annotations.NullMarked;
