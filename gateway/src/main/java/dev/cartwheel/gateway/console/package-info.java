/** Serves the operator console, which then uses the public API like any other client. */
@NullMarked
package dev.cartwheel.gateway.console;

import org.jspecify.annotations.NullMarked;
