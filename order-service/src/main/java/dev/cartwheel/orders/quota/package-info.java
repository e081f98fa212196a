/** Counted allowances, such as a customer's unpaid orders, kept exact across instances by MySQL. */
@NullMarked
package dev.cartwheel.orders.quota;

import org.jspecify.annotations.NullMarked;
