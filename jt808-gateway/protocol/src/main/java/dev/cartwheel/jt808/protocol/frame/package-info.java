/** Delimiting, escaping, checksums, headers and sub-packages. */
@NullMarked
package dev.cartwheel.jt808.protocol.frame;

import org.jspecify.annotations.NullMarked;
