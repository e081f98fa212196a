/** The gateway that the benchmarks compare ours with. */
@NullMarked
package dev.cartwheel.bench.gateway;

import org.jspecify.annotations.NullMarked;
