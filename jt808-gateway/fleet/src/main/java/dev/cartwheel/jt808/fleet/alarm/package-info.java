/** Alarms raised by reports, and their acknowledgement. */
@NullMarked
package dev.cartwheel.jt808.fleet.alarm;

import org.jspecify.annotations.NullMarked;
