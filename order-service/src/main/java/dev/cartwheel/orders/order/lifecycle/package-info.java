/** Everything that happens to an order after it is placed. */
@NullMarked
package dev.cartwheel.orders.order.lifecycle;

import org.jspecify.annotations.NullMarked;
