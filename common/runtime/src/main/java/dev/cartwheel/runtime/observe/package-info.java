/** Metrics, traces and logs, as docs/monitoring.md describes them. */
@NullMarked
package dev.cartwheel.runtime.observe;

import org.jspecify.annotations.NullMarked;
