/** Who is calling: bearer tokens, checked by the same code at the gateway and in every service. */
@NullMarked
package dev.cartwheel.auth;

import org.jspecify.annotations.NullMarked;
