/** Sentinel on the routes of a servlet service. */
@NullMarked
package dev.cartwheel.traffic.servlet;

import org.jspecify.annotations.NullMarked;
