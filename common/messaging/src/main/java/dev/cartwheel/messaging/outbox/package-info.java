/** Events committed with the change that caused them, and relayed to Kafka at least once. */
@NullMarked
package dev.cartwheel.messaging.outbox;

import org.jspecify.annotations.NullMarked;
