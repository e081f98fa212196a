package dev.cartwheel.store;

import dev.cartwheel.web.Problem;
import dev.cartwheel.web.servlet.ProblemTranslator;
import java.util.Optional;

/** Turns a database outage into a 503. */
final class StoreProblems implements ProblemTranslator {
    static final String UNAVAILABLE = "store-unavailable";

    private static final OutageLog OUTAGES = new OutageLog("Answering requests");

    static Problem unavailable() {
        return new Problem(
                503,
                UNAVAILABLE,
                "The database did not confirm in time. Repeat the request, with the same Idempotency-Key if it had one");
    }

    @Override
    public Optional<Problem> translate(Exception failure) {
        if (!Fault.of(failure).passes()) {
            return Optional.empty();
        }
        OUTAGES.failed(failure);
        return Optional.of(unavailable());
    }
}
