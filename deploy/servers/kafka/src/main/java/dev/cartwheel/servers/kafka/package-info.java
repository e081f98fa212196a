/** Runs inside the Kafka process. */
@NullMarked
package dev.cartwheel.servers.kafka;

import org.jspecify.annotations.NullMarked;
