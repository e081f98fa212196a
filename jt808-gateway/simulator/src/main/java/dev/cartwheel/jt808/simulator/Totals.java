package dev.cartwheel.jt808.simulator;

import org.jspecify.annotations.Nullable;

/**
 * The state of a fleet, and its counts since it started.
 *
 * @param reports reports made, each counted once however often it is sent
 * @param rejected reports that the gateway called malformed or unsupported
 * @param skipped reports not made because a terminal's store was full
 * @param refusals registrations and authentications that the gateway turned down
 * @param lastProblem the latest refusal or failure to connect, in words
 */
public record Totals(
        int terminals,
        int online,
        long reports,
        long acknowledged,
        long resent,
        long rejected,
        long skipped,
        long commands,
        long refusals,
        @Nullable String lastProblem) {
    /** Reports that the terminals still hold. */
    public long unacknowledged() {
        return reports - acknowledged - rejected;
    }
}
