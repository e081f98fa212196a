package dev.cartwheel.jt808.fleet.track;

/**
 * A report that is new to the track, and what it changed.
 *
 * @param late whether a later report had come before it
 * @param raised the alarm bits that it sets and the report before it did not
 * @param cleared the alarm bits that it ends
 */
public record Arrival(Report report, boolean late, long raised, long cleared) {}
