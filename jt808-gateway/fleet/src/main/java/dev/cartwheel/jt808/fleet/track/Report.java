package dev.cartwheel.jt808.fleet.track;

import dev.cartwheel.jt808.protocol.location.Location;

/**
 * A position as it arrived.
 *
 * @param serial of its message, or 0 if it was one of several there
 */
public record Report(Point point, Location location, int serial) {}
