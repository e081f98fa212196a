/** The kinds of rule, their checks, and which are in force in this process. */
@NullMarked
package dev.cartwheel.traffic.rules;

import org.jspecify.annotations.NullMarked;
