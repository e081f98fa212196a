/** Checks the guarantees against what the services have stored. */
@NullMarked
package dev.cartwheel.launcher.audit;

import org.jspecify.annotations.NullMarked;
