/** Places on the globe. */
@NullMarked
package dev.cartwheel.geo;

import org.jspecify.annotations.NullMarked;
