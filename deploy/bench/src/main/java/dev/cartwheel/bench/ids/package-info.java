/** Benchmarks of id-generator beside CosId. */
@NullMarked
package dev.cartwheel.bench.ids;

import org.jspecify.annotations.NullMarked;
