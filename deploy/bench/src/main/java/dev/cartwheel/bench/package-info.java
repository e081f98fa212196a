/** The command behind {@code ./cartwheel bench}, and the benchmarks that it knows. */
@NullMarked
package dev.cartwheel.bench;

import org.jspecify.annotations.NullMarked;
