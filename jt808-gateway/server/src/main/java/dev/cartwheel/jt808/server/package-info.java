/** Terminals' connections: frames in, records to Kafka, acknowledgements and commands out. */
@NullMarked
package dev.cartwheel.jt808.server;

import org.jspecify.annotations.NullMarked;
