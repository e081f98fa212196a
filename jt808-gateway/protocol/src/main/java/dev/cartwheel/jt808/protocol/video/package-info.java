/** The signalling of JT/T 1078. The media itself travels on another connection. */
@NullMarked
package dev.cartwheel.jt808.protocol.video;

import org.jspecify.annotations.NullMarked;
