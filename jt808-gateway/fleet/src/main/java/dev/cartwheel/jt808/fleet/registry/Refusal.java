package dev.cartwheel.jt808.fleet.registry;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A terminal that was turned away for one reason: how often, and the latest time.
 *
 * @param hardware the manufacturer, model and terminal id that a registration gave
 */
record Refusal(
        @JsonIgnore long id,
        String number,
        Reason reason,
        Instant at,
        String peer,
        @Nullable String hardware,
        long count) {

    enum Reason {
        /** Not provisioned, or retired. */
        UNKNOWN_TERMINAL,
        OTHER_HARDWARE,
        /** Registering would hand the number of a terminal that never registers to anyone. */
        CODE_IMPORTED,
        NOT_REGISTERED,
        WRONG_CODE
    }
}
