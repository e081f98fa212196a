/** Snowflake ids that never repeat, whatever clocks and pauses do. */
@NullMarked
package dev.cartwheel.id;

import org.jspecify.annotations.NullMarked;
