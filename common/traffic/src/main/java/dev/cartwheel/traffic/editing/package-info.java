/** Rules as documents in Nacos, with their history, and the routes that change them. */
@NullMarked
package dev.cartwheel.traffic.editing;

import org.jspecify.annotations.NullMarked;
