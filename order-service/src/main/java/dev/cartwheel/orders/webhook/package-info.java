/** Webhooks: events from Kafka, stored as deliveries and posted, signed, to operators' URLs. */
@NullMarked
package dev.cartwheel.orders.webhook;

import org.jspecify.annotations.NullMarked;
