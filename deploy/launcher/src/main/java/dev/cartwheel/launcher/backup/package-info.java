/** Saves one moment of a running stack to a file, and brings a stack back to it. */
@NullMarked
package dev.cartwheel.launcher.backup;

import org.jspecify.annotations.NullMarked;
