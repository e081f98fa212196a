/** Decides whether a request goes on: its path, its token and its limits. */
@NullMarked
package dev.cartwheel.gateway.admission;

import org.jspecify.annotations.NullMarked;
