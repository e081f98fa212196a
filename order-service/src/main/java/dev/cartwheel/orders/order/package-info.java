/** Orders as they are stored and shown. */
@NullMarked
package dev.cartwheel.orders.order;

import org.jspecify.annotations.NullMarked;
