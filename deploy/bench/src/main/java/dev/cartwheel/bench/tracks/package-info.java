/** Benchmarks of the track consumer. */
@NullMarked
package dev.cartwheel.bench.tracks;

import org.jspecify.annotations.NullMarked;
