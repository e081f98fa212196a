/** Photos, audio and video that travel inside JT/T 808 messages. */
@NullMarked
package dev.cartwheel.jt808.protocol.media;

import org.jspecify.annotations.NullMarked;
