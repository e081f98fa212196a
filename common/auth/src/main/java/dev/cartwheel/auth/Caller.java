package dev.cartwheel.auth;

import org.jspecify.annotations.Nullable;

/**
 * An authenticated caller.
 *
 * @param onBehalfOf the customer that a service or operator acts as, if any
 */
public record Caller(String subject, Role role, @Nullable String onBehalfOf) {

    public static final String ON_BEHALF_OF_HEADER = "On-Behalf-Of";

    /** Whose orders, limits and idempotency keys apply. */
    public String actor() {
        return onBehalfOf != null ? onBehalfOf : subject;
    }

    public boolean actsAsCustomer() {
        return role == Role.CUSTOMER || onBehalfOf != null;
    }
}
