/** The append-only record of every movement of stock. */
@NullMarked
package dev.cartwheel.inventory.ledger;

import org.jspecify.annotations.NullMarked;
