/** How a service sends and receives events: Kafka topics and the CloudEvents binding. */
@NullMarked
package dev.cartwheel.messaging;

import org.jspecify.annotations.NullMarked;
