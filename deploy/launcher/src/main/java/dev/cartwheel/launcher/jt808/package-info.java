/** The {@code jt808} commands: a decoder for pasted frames and a fleet of simulated terminals. */
@NullMarked
package dev.cartwheel.launcher.jt808;

import org.jspecify.annotations.NullMarked;
