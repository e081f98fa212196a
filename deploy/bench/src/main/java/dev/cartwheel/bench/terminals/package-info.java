/** The CPU that a JT/T 808 server spends on a report. */
@NullMarked
package dev.cartwheel.bench.terminals;

import org.jspecify.annotations.NullMarked;
