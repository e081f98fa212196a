/** Traffic control with Sentinel: how limits reach a process, and how a block is answered. */
@NullMarked
package dev.cartwheel.traffic;

import org.jspecify.annotations.NullMarked;
