/** Daily partitions, and the deletion of what has outlived its retention. */
@NullMarked
package dev.cartwheel.jt808.fleet.upkeep;

import org.jspecify.annotations.NullMarked;
