/** Sentinel's counts of what passed and what was blocked. */
@NullMarked
package dev.cartwheel.traffic.counts;

import org.jspecify.annotations.NullMarked;
