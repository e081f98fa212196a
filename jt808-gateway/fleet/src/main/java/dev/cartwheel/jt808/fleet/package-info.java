/** What is stored about terminals, and the API over it. */
@NullMarked
package dev.cartwheel.jt808.fleet;

import org.jspecify.annotations.NullMarked;
