/** Snowflake and central ids that never repeat, whatever clocks, pauses and Redis do. */
@NullMarked
package dev.cartwheel.id;

import org.jspecify.annotations.NullMarked;
