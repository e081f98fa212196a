/** What geofences cost the track consumer. */
@NullMarked
package dev.cartwheel.bench.fences;

import org.jspecify.annotations.NullMarked;
