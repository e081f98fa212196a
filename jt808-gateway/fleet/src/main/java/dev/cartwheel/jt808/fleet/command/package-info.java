/** Commands for terminals: queued in MySQL, sent by whichever instance holds the connection. */
@NullMarked
package dev.cartwheel.jt808.fleet.command;

import org.jspecify.annotations.NullMarked;
