package dev.cartwheel.traffic;

import com.alibaba.csp.sentinel.slots.block.BlockException;
import dev.cartwheel.web.Problem;

/** The one reply to a request that Sentinel blocked, whichever rule it was. */
public final class Blocks {

    private Blocks() {}

    public static Problem problem(BlockException block) {
        String limit = block.getRule() == null ? "this process" : block.getRule().getResource();
        return new Problem(
                429, "rate-limited", "Too many requests: the limit on " + limit + " is reached");
    }
}
