/** Simulated terminals; start at {@link dev.cartwheel.jt808.simulator.Plan}. */
@NullMarked
package dev.cartwheel.jt808.simulator;

import org.jspecify.annotations.NullMarked;
