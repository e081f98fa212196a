/** Stock levels, and the one way to change them. */
@NullMarked
package dev.cartwheel.inventory.stock;

import org.jspecify.annotations.NullMarked;
