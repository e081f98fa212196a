/** Orders: placing, reading, and following inventory-service's answer. */
@NullMarked
package dev.cartwheel.orders.order;

import org.jspecify.annotations.NullMarked;
