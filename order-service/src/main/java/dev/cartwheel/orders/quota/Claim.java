package dev.cartwheel.orders.quota;

import dev.cartwheel.web.Problem;
import java.util.function.Supplier;

/**
 * A wish to use some of a named allowance.
 *
 * @param refusal what to answer if that would take its use past {@code limit}
 */
public record Claim(String name, long amount, long limit, Supplier<Problem> refusal) {}
