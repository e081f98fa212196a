/** The order-service that the benchmarks compare ours with. */
@NullMarked
package dev.cartwheel.bench.orders;

import org.jspecify.annotations.NullMarked;
