/** Flash sales: scheduling them, and admitting exactly as many buyers as there are units. */
@NullMarked
package dev.cartwheel.orders.sale;

import org.jspecify.annotations.NullMarked;
