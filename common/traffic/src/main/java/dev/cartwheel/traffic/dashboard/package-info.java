/** What Sentinel's dashboard needs of a process. */
@NullMarked
package dev.cartwheel.traffic.dashboard;

import org.jspecify.annotations.NullMarked;
