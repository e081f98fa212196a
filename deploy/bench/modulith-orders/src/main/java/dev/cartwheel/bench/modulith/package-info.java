/** The order-service that {@code orders-modulith} compares ours with. */
@NullMarked
package dev.cartwheel.bench.modulith;

import org.jspecify.annotations.NullMarked;
