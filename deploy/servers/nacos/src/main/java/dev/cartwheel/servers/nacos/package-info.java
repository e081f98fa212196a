/** Runs inside the Nacos process. */
@NullMarked
package dev.cartwheel.servers.nacos;

import org.jspecify.annotations.NullMarked;
