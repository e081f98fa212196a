/** Placing an order: checking, pricing and storing it, once for each Idempotency-Key. */
@NullMarked
package dev.cartwheel.orders.order.checkout;

import org.jspecify.annotations.NullMarked;
