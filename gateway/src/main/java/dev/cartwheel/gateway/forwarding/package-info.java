/** Carries a request to an instance of its service, and the reply back. */
@NullMarked
package dev.cartwheel.gateway.forwarding;

import org.jspecify.annotations.NullMarked;
