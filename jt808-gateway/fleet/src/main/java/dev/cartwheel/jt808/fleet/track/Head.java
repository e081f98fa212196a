package dev.cartwheel.jt808.fleet.track;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code track_head}: where a terminal's track has got to. It touches no store. */
final class Head {
    /** Late reports further apart than this are of different gaps in coverage. */
    private static final Duration SAME_BACKLOG = Duration.ofMinutes(10);

    String terminal = "";
    Instant seenAt = Instant.EPOCH;

    /** The latest time that could be believed. */
    Instant newest = Instant.EPOCH;

    long alarm;
    long lateAlarm;
    Instant lateTime = Instant.EPOCH;
    @Nullable Fix fix;

    /**
     * The position shown as the latest.
     *
     * @param newest the latest believable time among fixes; the point's own may not be one
     */
    record Fix(Point point, Instant newest) {}

    static Head of(String terminal) {
        var head = new Head();
        head.terminal = terminal;
        return head;
    }

    void see(Instant time) {
        seenAt = time.isAfter(seenAt) ? time : seenAt;
    }

    /** False only for a point that is later than any stored, which spares looking it up. */
    boolean mayHold(Point point) {
        return point.suspect() || !point.at().isAfter(newest);
    }

    /** Takes in a report that is not yet in the track. */
    Arrival advance(Report report) {
        Point point = report.point();
        if (point.fixed(report.location()) && (fix == null || replaces(report, fix))) {
            fix =
                    new Fix(
                            point,
                            !point.suspect()
                                    ? point.at()
                                    : fix == null ? Instant.EPOCH : fix.newest());
        }
        long bits = report.location().alarm();
        if (point.suspect() ? report.point().batched() : point.at().isBefore(newest)) {
            boolean continues =
                    Duration.between(lateTime, point.at()).abs().compareTo(SAME_BACKLOG) < 0;
            long known = alarm | (continues ? lateAlarm : 0);
            lateAlarm = bits;
            lateTime = point.at();
            return new Arrival(report, true, bits & ~known, 0);
        }
        var arrival = new Arrival(report, false, bits & ~alarm, alarm & ~bits);
        alarm = bits;
        newest = point.suspect() ? newest : point.at();
        return arrival;
    }

    /**
     * Believable times decide among themselves. A report with a suspect time is shown only when
     * nothing better is coming, as from a terminal whose clock is wrong for good, and it gives way
     * to the next believable one.
     */
    private static boolean replaces(Report report, Fix shown) {
        Point next = report.point();
        Point current = shown.point();
        if (!next.suspect()) {
            boolean olderThanShown =
                    report.point().batched()
                            && current.suspect()
                            && next.at().isBefore(current.receivedAt());
            return !next.at().isBefore(shown.newest()) && !olderThanShown;
        }
        if (current.suspect()) {
            return report.point().batched()
                    ? next.at().isAfter(current.at()) && next.dated()
                    : !next.receivedAt().isBefore(current.receivedAt());
        }
        return !report.point().batched()
                && next.receivedAt().isAfter(current.receivedAt().plus(Point.CLOCK_TOLERANCE));
    }
}
