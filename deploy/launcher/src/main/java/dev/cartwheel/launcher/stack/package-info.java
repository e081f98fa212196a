/** A whole Cartwheel on one machine: its files, ports and processes. */
@NullMarked
package dev.cartwheel.launcher.stack;

import org.jspecify.annotations.NullMarked;
