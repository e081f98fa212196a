/** Real servers as local processes, for the launcher and for any module's tests. */
@NullMarked
package dev.cartwheel.servers;

import org.jspecify.annotations.NullMarked;
