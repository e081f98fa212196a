/** Turns an annotated record into its decoder, encoder and JSON form. */
@NullMarked
package dev.cartwheel.jt808.protocol.layout;

import org.jspecify.annotations.NullMarked;
