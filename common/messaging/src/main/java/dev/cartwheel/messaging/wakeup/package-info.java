/** Hints between a service's instances that something changed. Losing one only delays. */
@NullMarked
package dev.cartwheel.messaging.wakeup;

import org.jspecify.annotations.NullMarked;
