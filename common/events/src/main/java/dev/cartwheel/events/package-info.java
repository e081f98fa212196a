/**
 * The events that services exchange through Kafka. A constructor refuses what no consumer could
 * apply.
 */
@NullMarked
package dev.cartwheel.events;

import org.jspecify.annotations.NullMarked;
