/** The time to decode a JT/T 808 position report. */
@NullMarked
package dev.cartwheel.bench.decode;

import org.jspecify.annotations.NullMarked;
