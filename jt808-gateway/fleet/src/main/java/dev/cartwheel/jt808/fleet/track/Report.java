package dev.cartwheel.jt808.fleet.track;

import dev.cartwheel.jt808.protocol.location.Location;

/**
 * A position as it arrived.
 *
 * @param serial of its message, or 0 if it was one of several there
 * @param batched whether it came in a 0x0704, and so may be old whatever its arrival says
 */
public record Report(Point point, Location location, int serial, boolean batched) {}
