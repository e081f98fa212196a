/** Batch consumers that outlast any outage and set aside only what can never succeed. */
@NullMarked
package dev.cartwheel.messaging.consumer;

import org.jspecify.annotations.NullMarked;
