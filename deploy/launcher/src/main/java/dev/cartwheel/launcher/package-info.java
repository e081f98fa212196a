/** The commands of {@code ./cartwheel}. */
@NullMarked
package dev.cartwheel.launcher;

import org.jspecify.annotations.NullMarked;
