/** Photos and other media that terminals upload. */
@NullMarked
package dev.cartwheel.jt808.fleet.photo;

import org.jspecify.annotations.NullMarked;
