/** Runs inside the Sentinel dashboard's process. */
@NullMarked
package dev.cartwheel.servers.dashboard;

import org.jspecify.annotations.NullMarked;
