/** How fast orders arrive and are reserved, read from the orders themselves. */
@NullMarked
package dev.cartwheel.orders.flow;

import org.jspecify.annotations.NullMarked;
