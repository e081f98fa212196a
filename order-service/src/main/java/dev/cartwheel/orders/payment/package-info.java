/** Money coming in, and money owed back. */
@NullMarked
package dev.cartwheel.orders.payment;

import org.jspecify.annotations.NullMarked;
