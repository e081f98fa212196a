package dev.cartwheel.auth;

import java.util.Locale;

/** What a caller may do. Each role may do what those before it may. */
public enum Role {
    CUSTOMER,
    SERVICE,
    OPERATOR;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    /** The role's name in a token. */
    public String claim() {
        return name().toLowerCase(Locale.ROOT);
    }
}
