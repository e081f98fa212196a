package dev.cartwheel.traffic.rules;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Who sent a request. Asked only where a rule names callers. */
public interface Visitor {
    /** The token's subject, or the customer on whose behalf it acts. */
    @Nullable String name();

    /** The token's subject, so that acting for another is no way round a list. */
    default @Nullable String subject() {
        return name();
    }

    default @Nullable InetAddress address() {
        return null;
    }
}
