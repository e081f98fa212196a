package dev.cartwheel.traffic;

import com.alibaba.csp.sentinel.Entry;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.system.SystemBlockException;
import dev.cartwheel.web.Problem;

/** The one reply to a request that Sentinel blocked, whichever rule it was. */
public final class Blocks {
    private Blocks() {}

    public static Problem problem(BlockException block) {
        String rule =
                switch (block) {
                    case SystemBlockException overload ->
                            "the limit on this process's " + overload.getLimitType();
                    default -> "a rule on " + block.getRule().getResource();
                };
        return new Problem(429, "rate-limited", "Refused for now by " + rule);
    }

    /** A refusal of the caller's own making must not open a circuit breaker for everybody. */
    public static void countIfFault(Entry entry, Throwable failure) {
        if (!(failure instanceof Problem problem) || problem.status() >= 500) {
            entry.setError(failure);
        }
    }
}
