package dev.cartwheel.jt808.simulator;

import org.jspecify.annotations.Nullable;

/** The running counts of a fleet, touched only by its thread. */
final class Tally {
    long reports;
    long acknowledged;
    long resent;
    long rejected;
    long skipped;
    long commands;
    long refusals;
    @Nullable String lastProblem;

    Totals totals(int terminals, int online) {
        return new Totals(
                terminals,
                online,
                reports,
                acknowledged,
                resent,
                rejected,
                skipped,
                commands,
                refusals,
                lastProblem);
    }
}
