/** Turns a flash sale's crowd away from memory, before it reaches a service. */
@NullMarked
package dev.cartwheel.gateway.sales;

import org.jspecify.annotations.NullMarked;
