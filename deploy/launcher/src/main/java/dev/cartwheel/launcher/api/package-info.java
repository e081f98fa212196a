/** A client of the public HTTP API. */
@NullMarked
package dev.cartwheel.launcher.api;

import org.jspecify.annotations.NullMarked;
