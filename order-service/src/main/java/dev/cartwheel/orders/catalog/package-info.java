/** The SKUs on sale, and their prices. */
@NullMarked
package dev.cartwheel.orders.catalog;

import org.jspecify.annotations.NullMarked;
