/** What every benchmark shares: stacks, load, warm-up, alternating runs and the report. */
@NullMarked
package dev.cartwheel.bench.harness;

import org.jspecify.annotations.NullMarked;
