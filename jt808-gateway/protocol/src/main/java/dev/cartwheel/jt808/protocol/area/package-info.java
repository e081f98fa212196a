/** Circles, rectangles, polygons and routes that a terminal watches. */
@NullMarked
package dev.cartwheel.jt808.protocol.area;

import org.jspecify.annotations.NullMarked;
