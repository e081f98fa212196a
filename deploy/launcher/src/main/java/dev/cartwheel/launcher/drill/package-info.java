/** Breaks a stack under load, and checks what its clients were told against the guarantees. */
@NullMarked
package dev.cartwheel.launcher.drill;

import org.jspecify.annotations.NullMarked;
