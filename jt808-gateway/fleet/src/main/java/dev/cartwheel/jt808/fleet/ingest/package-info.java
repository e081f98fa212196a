/** The consumer of {@code terminal-messages}. */
@NullMarked
package dev.cartwheel.jt808.fleet.ingest;

import org.jspecify.annotations.NullMarked;
