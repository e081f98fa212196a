/** inventory-service: how much of each SKU there is, and who it is held for. */
@NullMarked
package dev.cartwheel.inventory;

import org.jspecify.annotations.NullMarked;
