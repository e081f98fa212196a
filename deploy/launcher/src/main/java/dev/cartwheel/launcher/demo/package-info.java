/** The story that {@code ./cartwheel demo} plays through the public API. */
@NullMarked
package dev.cartwheel.launcher.demo;

import org.jspecify.annotations.NullMarked;
