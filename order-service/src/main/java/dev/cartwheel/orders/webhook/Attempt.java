package dev.cartwheel.orders.webhook;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One request to a subscriber.
 *
 * @param status of the reply, if there was one
 * @param response the start of the reply's body
 * @param error why there was no reply
 */
record Attempt(
        @JsonIgnore long delivery,
        Instant at,
        long durationMs,
        @Nullable Integer status,
        @Nullable String response,
        @Nullable String error) {
    static final int MAX_TEXT = 512;

    boolean succeeded() {
        return status != null && status / 100 == 2;
    }
}
