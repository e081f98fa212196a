/** Limits that the instances of a service share, and how those instances find each other. */
@NullMarked
package dev.cartwheel.traffic.cluster;

import org.jspecify.annotations.NullMarked;
