/** The deployable JT/T 808 gateway. */
@NullMarked
package dev.cartwheel.jt808;

import org.jspecify.annotations.NullMarked;
