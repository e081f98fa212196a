/** The Su-biao active-safety extension, T/JSATL 12-2017, and its Guangdong variant. */
@NullMarked
package dev.cartwheel.jt808.protocol.safety;

import org.jspecify.annotations.NullMarked;
